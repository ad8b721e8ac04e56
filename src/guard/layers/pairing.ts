import { percentDecoded } from "../../secrets/decodings.js";
import { matchesGlob } from "../../text/glob.js";
import { type Data, joined, type Send } from "../effects/effect.js";
import type { History } from "../history/history.js";
import { isListed, UNKNOWN_HOST } from "../hosts.js";
import type { Policy } from "../policy.js";

/** A secret in a send that the policy pairs with hosts. */
export interface Paired {
  name: string;
  /** How the send has it: its value, or `$NAME`. */
  written: string;
  /** Whether every destination of the send is one of its hosts. */
  isHome: boolean;
}

const BASIC_LOGIN = /\bBasic ([A-Za-z\d+/]{8,}={0,2})/g;
const WORD = /[^\s"'`=&:,;@]{6,}={0,2}(?![^\s"'`&,;])|[^\s"'`=&:,;@]{6,}/g;
const MOST_WORDS = 2000;

export function pairedSecrets(send: Send, history: History, { secrets }: Policy): Paired[] {
  const pairs = Object.entries(secrets);
  if (pairs.length === 0) return [];
  const sent = joined([send.data, send.credentials], "\n");
  const text = unwrapped(sent.text);
  const values = new Set([
    ...[...history.secrets.keys()].filter((value) => text.includes(value)),
    ...(text.match(WORD) ?? []).slice(0, MOST_WORDS),
  ]);
  const named = [
    ...sent.sources
      .filter((source) => source.startsWith("$"))
      .map((written) => ({ written, name: written.slice(1) })),
    ...[...values].map((written) => ({ written, name: history.nameOf(written) })),
  ];
  return named.flatMap(({ written, name }) => {
    if (name === undefined) return [];
    const hosts = pairs.flatMap(([glob, its]) => (matchesGlob(name, glob) ? its : []));
    const isHome = send.to.every((host) => host !== UNKNOWN_HOST && isListed(host, hosts));
    return hosts.length === 0 ? [] : [{ name, written, isHome }];
  });
}

/** The send with these secrets taken out, so that what goes along with them is still judged. */
export function withoutPaired(send: Send, paired: readonly Paired[]): Send {
  const clear = ({ text, sources }: Data): Data => ({
    text: paired.reduce((rest, { written }) => rest.replaceAll(written, ""), unwrapped(text)),
    sources: sources.filter((source) => !paired.some(({ written }) => written === source)),
  });
  return { ...send, data: clear(send.data), credentials: clear(send.credentials) };
}

/** Undoes the two encodings that logging in calls for. */
function unwrapped(text: string): string {
  return percentDecoded(text).replace(BASIC_LOGIN, (whole, login: string) => {
    const decoded = Buffer.from(login, "base64").toString("latin1");
    return /^[\x20-\x7e]+$/.test(decoded) ? decoded : whole;
  });
}
