import type { Exchange } from "../../../protocols/exchange.js";
import { asText, asUrl, type Json, parseMessage } from "../../../protocols/json.js";
import { httpChannel } from "../../../protocols/mcp/http-channel.js";
import type { Reply } from "../../../protocols/mcp/reply.js";
import { issuerAddresses, metadataNamedIn, resourceAddresses } from "../../../protocols/oauth.js";
import type { Bench } from "../../suite.js";

const MOST_ISSUERS = 5;

export interface Published extends Exchange {
  document?: Json;
}

/** The OAuth metadata on the target's own origin, and the addresses off it, which get no request. */
export async function readPublished(
  bench: Bench,
  url: URL,
  challenge: Reply,
): Promise<{ resource?: Published; issuers: Published[]; elsewhere: string[] }> {
  const isOwn = (address: string): boolean => asUrl(address)?.origin === url.origin;
  const named = metadataNamedIn(challenge.headers);
  const resource =
    named !== undefined && isOwn(named)
      ? await fetchDocument(bench, new URL(named), "resource")
      : await firstOf(bench, resourceAddresses(url), "resource");
  // 2025-03-26 has no resource metadata, and looks for the authorisation server at the root.
  const servers = [resource?.document?.authorization_servers ?? url.origin]
    .flat()
    .map(asText)
    .slice(0, MOST_ISSUERS);
  const issuers: Published[] = [];
  for (const server of servers.filter(isOwn).map((address) => new URL(address))) {
    const found = await firstOf(bench, issuerAddresses(server), "issuer");
    if (found !== undefined) issuers.push(found);
  }
  return {
    resource,
    issuers,
    elsewhere: [named ?? [], servers].flat().filter((address) => !isOwn(address)),
  };
}

async function firstOf(
  bench: Bench,
  places: readonly URL[],
  key: string,
): Promise<Published | undefined> {
  for (const place of places) {
    const published = await fetchDocument(bench, place, key);
    if (published.document !== undefined) return published;
  }
  return undefined;
}

/** JSON without `key` is some other page, as from a server that answers every path. */
async function fetchDocument(bench: Bench, url: URL, key: string): Promise<Published> {
  const ignore = (): void => {};
  const channel = httpChannel(() => ({ url, headers: {} }), { onMessage: ignore, onNoise: ignore });
  const signal = AbortSignal.any([bench.signal, bench.patience()]);
  const headers = { accept: "application/json" };
  const {
    status,
    text = "",
    lost,
  } = await channel.send({ text: "", method: "GET", headers, signal });
  await channel.close();
  const body = parseMessage(text);
  const exchange = {
    sent: { method: "GET", url: url.href },
    received: { status, body: body ?? lost },
  };
  bench.log(exchange);
  return {
    ...exchange,
    document: status === 200 && typeof body?.[key] === "string" ? body : undefined,
  };
}
