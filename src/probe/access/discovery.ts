import { fetchText } from "../../protocols/http-reply.js";
import { httpRequest } from "../../protocols/http-request.js";
import { asUrl } from "../../protocols/json.js";
import { issuerAddresses, metadataNamedIn, resourceAddresses } from "../../protocols/oauth.js";
import { isObject, parseJson } from "../../text/json.js";
import { messageOf } from "../../text/words.js";

export const OAUTH_LIMIT_MB = 1;
const NAME_IT = 'Give "token_url" in the target file';

export interface Issuer {
  tokenUrl: URL;
  /** What the target calls itself, for RFC 8707's `resource`. */
  resource?: string;
}

/**
 * Finds the token endpoint by RFC 9728 and RFC 8414. The metadata is the target's own word, so
 * nothing is sent to any origin but the target's.
 */
export async function discoverIssuer(target: URL, signal: AbortSignal): Promise<Issuer> {
  function sameOrigin(address: unknown): URL | undefined {
    const url = asUrl(address);
    if (url === undefined || url.origin === target.origin) return url;
    throw new Error(
      `The target's OAuth metadata names ${url.origin}, which you did not. ${NAME_IT} to trust it.`,
    );
  }

  const announced = sameOrigin(await announcedMetadata(target, signal));
  const places = [announced ?? [], resourceAddresses(target)].flat();
  const { authorization_servers, resource } = await firstDocument(places, signal);
  const server = sameOrigin([authorization_servers].flat()[0]) ?? new URL(target.origin);
  const { token_endpoint } = await firstDocument(
    [server, new URL(server.origin)].flatMap(issuerAddresses),
    signal,
  );
  const tokenUrl = sameOrigin(token_endpoint);
  if (tokenUrl === undefined) throw new Error(`The target names no token endpoint. ${NAME_IT}.`);
  // A token for another resource, handed to this target, would let it act there.
  return { tokenUrl, resource: sameOrigin(resource) && String(resource) };
}

async function announcedMetadata(target: URL, signal: AbortSignal): Promise<string | undefined> {
  const response = await httpRequest(target, { method: "GET", headers: {}, signal }).catch((e) => {
    throw new Error(`Can't reach the server: ${messageOf(e)}.`);
  });
  response.destroy();
  return metadataNamedIn(response.headers);
}

async function firstDocument(
  places: readonly URL[],
  signal: AbortSignal,
): Promise<Record<string, unknown>> {
  for (const address of new Set(places.map(String))) {
    const request = { method: "GET", headers: { accept: "application/json" }, signal };
    const reply = await fetchText(new URL(address), request, OAUTH_LIMIT_MB).catch(() => undefined);
    const document = reply?.status === 200 ? parseJson(reply.text) : undefined;
    if (isObject(document)) return document;
  }
  return {};
}
