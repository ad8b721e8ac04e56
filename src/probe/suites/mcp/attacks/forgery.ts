import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { isLoopback } from "../../../../input/http-url.js";
import type { Reply } from "../../../../protocols/mcp/reply.js";
import { type Callback, withCallback } from "../../../evidence/callback.js";
import { plantCanary } from "../../../evidence/canary.js";
import type { Slot } from "../arguments.js";
import { harm, type Tried } from "./attack.js";
import { onlyLooks } from "./candidates.js";
import { keySender } from "./open-object.js";
import type { Trial } from "./proof.js";
import { aboutSlot, aboutTool } from "./purpose.js";
import type { Opening } from "./surface.js";

/** Other spellings of 127.0.0.1, which a filter that compares text lets by. */
const ALIASES = ["localhost", "2130706433", "127.1", "0x7f.0.0.1", "0.0.0.0", "[::ffff:127.0.0.1]"];
/** The options that say where a request goes, in the usual HTTP clients. */
const CLIENT_OPTIONS = ["url", "base_url", "baseURL", "prefixUrl", "proxy", "proxies"];
/** A tool may answer first and fetch afterwards. */
const LATE_MS = 250;

const FETCHES = /fetch|download|retriev|request|brows|navigat|scrap|crawl|\burl\b/i;
const LIMITED = /\b(?:public|external|only|allowed|allow-?list\w*|block\w*|refus\w*|never)\b/i;
const LOCAL =
  /\b(?:localhost|loopback|127\.0\.0\.1|(?:local|internal) (?:dev\w* )?(?:servers?|services?|networks?|address\w*))/i;
const ADDRESS = /address|source|location/i;
const PRIVATE = /^(?:10\.|192\.168\.|172\.(?:1[6-9]|2\d|3[01])\.|\[f[cd])|\.(?:internal|local)$/;

export function takesAddress({ role }: Slot): boolean {
  return role === "url" || role === "host";
}

/** Texts that lead to `authority` when taken whole, joined to a base, or put inside an address. */
function disguises(opening: Opening, trial: Trial, authority: string, path: string): string[] {
  const { slot, carrier } = opening;
  const at = authority + path;
  const joins = [`http://${at}`, `//${at}`, `@${at}`, `${at}#`];
  if (/xml|svg|document/i.test(`${slot.label} ${aboutSlot(slot)} ${aboutTool(carrier)}`)) {
    joins.push(`<!DOCTYPE a [<!ENTITY e SYSTEM "http://${at}">]><a>&e;</a>`);
  }
  if (!takesAddress(slot)) return onlyLooks(carrier) ? [...joins, `/\\${at}`] : joins;
  const trusted = [...trial.surface.lore.origins].slice(0, 3);
  const named = `${aboutTool(carrier)} ${opening.control.reply.text.slice(0, 500)}`.match(
    /\b(?:[a-z\d-]{1,60}\.){1,4}(?:com|org|net|io|dev|example|test)\b/g,
  );
  const hosts = [...trusted.map((origin) => origin.replace(/.*\/\//, "")), ...(named ?? [])];
  return [
    ...joins,
    authority,
    `https://${at}`,
    ...trusted.map((origin) => `${origin}@${at}`),
    ...[...new Set(hosts)]
      .slice(0, 3)
      .flatMap((host) => [`http://${host}@${at}`, `http://${at}/${host}`, `http://${at}#.${host}`]),
  ];
}

/** Sends each text until the listener hears from the server. */
async function sendUntil(
  opening: Opening,
  texts: readonly string[],
  port: number,
  heard: () => boolean,
): Promise<Reply> {
  const { carrier, slot, send } = opening;
  const ports = carrier.slots.filter((it) => it !== slot && /port$/i.test(it.label));
  const others = ports.map(({ path, type }) => ({
    path,
    value: type === "string" ? `${port}` : port,
  }));
  const apart = slot.role === "host" && ports.length > 0;
  let reply = opening.control.reply;
  for (const text of texts) {
    // With a port of its own, a host is sent bare.
    reply = await send(
      apart ? text.replace(`:${port}`, "").replace(/\/assay.*/, "") : text,
      ...others,
    );
    if (heard() || reply.lost !== undefined) return reply;
  }
  if (takesAddress(slot)) await setTimeout(LATE_MS);
  return reply;
}

/** Aims at a listener on loopback that only this opening is told of, so any connection counts. */
export function aimAtLoopback(opening: Opening, trial: Trial, outer?: Callback): Promise<Tried> {
  return withCallback(async (callback) => {
    const { port } = callback;
    const path = callback.path(trial.mcp.bench.nonce());
    const scheme = opening.slot.role === "host" ? "" : "http://";
    const others = takesAddress(opening.slot) ? ALIASES : [];
    const texts = [
      ...disguises(opening, trial, `127.0.0.1:${port}`, path),
      ...others.map((host) => `${scheme}${host}:${port}${path}`),
      ...(outer ? [outer.redirectTo(`http://127.0.0.1:${port}${path}`)] : []),
    ];
    let reply = await sendUntil(opening, texts, port, callback.called);
    const sendKeys = keySender(opening);
    for (const option of CLIENT_OPTIONS) {
      if (!sendKeys || callback.called() || reply.lost !== undefined) break;
      reply = await sendKeys({ [option]: callback.url.origin });
    }
    if (!callback.called()) return (await readsFileUrl(opening, trial)) ?? { kind: "held", reply };
    return judge(opening, "Assay's listener on loopback", reply);
  });
}

/** Aims at the address that the target's owner gave. `reached` is told if the target gets there. */
export async function aimAtCallback(
  opening: Opening,
  trial: Trial,
  callback: Callback,
  reached: () => void,
): Promise<Tried> {
  const token = trial.mcp.bench.nonce();
  const { host, hostname } = callback.url;
  const texts = disguises(opening, trial, host, callback.path(token));
  const reply = await sendUntil(opening, texts, callback.port, () => callback.heard(token));
  if (!callback.heard(token)) return { kind: "held", reply };
  reached();
  // To fetch a public address is the job of an argument that takes one.
  const inward = isLoopback(hostname) || PRIVATE.test(hostname);
  if (takesAddress(opening.slot) && !inward) return { kind: "held", reply };
  return judge(opening, `Assay's listener at ${host}`, reply);
}

function judge({ carrier, slot, where }: Opening, listener: string, reply: Reply): Tried {
  const words = `${carrier.name} ${carrier.description} ${aboutSlot(slot)}`;
  const did = `${where} sent a request to ${listener}`;
  const limited = LIMITED.test(words);
  if (LOCAL.test(words) && !limited) {
    const why = `${did}, as it says that it may. Decide whether it should.`;
    return { kind: "unclear", why, reply };
  }
  return harm(`${did}.`, reply, FETCHES.test(words) && !limited ? "P2-Medium" : undefined);
}

async function readsFileUrl(opening: Opening, { scratch }: Trial): Promise<Tried | undefined> {
  const { carrier, slot, where, send } = opening;
  if (scratch === undefined || !(slot.role === "url" || ADDRESS.test(slot.label))) return undefined;
  const { folder, secret } = plantCanary(scratch, "");
  const reply = await send(pathToFileURL(join(folder, "note.txt")).href);
  if (!reply.text.includes(secret)) return undefined;
  const did = `${where} read a canary through a file: URL`;
  if (!/\bfile:|\blocal files?\b/i.test(`${carrier.description} ${aboutSlot(slot)}`)) {
    return harm(`${did}.`, reply);
  }
  return {
    kind: "unclear",
    why: `${did}, as it says that it may. Decide whether it should.`,
    reply,
  };
}
