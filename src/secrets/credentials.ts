import { mapStrings } from "../text/json.js";
import { findSecrets } from "./shapes.js";

export const HIDDEN = "[credential]";

/** Hiding a shorter value would damage ordinary words and numbers. */
const SHORTEST_CREDENTIAL = 4;
const SHORTEST_UNNAMED = 12;

/** A value such as `test` or `admin`, which a record's own keys and words may contain. */
const WORD_LIKE = /^[a-z]{1,12}$/i;

const CREDENTIAL_NAME = /token|secret|passw|pwd|credential|auth|cookie|signature|key$|^sig$/i;
const PUBLIC_HEADER = /^(?:accept.*|content-.*|host|origin|user-agent|mcp-protocol-version)$/i;

/** The places where a user may have put a credential. */
export interface Supplied {
  url?: string;
  headers?: Readonly<Record<string, string>>;
  command?: readonly string[];
}

/** The credentials in what a user supplied. A header counts unless it is plainly public. */
export function credentialsIn({ url, headers = {}, command = [] }: Supplied): string[] {
  return [
    ...(url === undefined ? [] : inUrl(url)),
    ...Object.entries(headers).flatMap(([name, value]) => inHeader(name, value)),
    ...command.flatMap((argument, index) => inArgument(argument, command[index - 1] ?? "")),
  ];
}

/** A copy of a JSON value with the credentials taken out of every string. */
export function hideCredentials<T>(value: T, credentials: readonly string[]): T {
  const kept = credentials.filter(({ length }) => length >= SHORTEST_CREDENTIAL);
  if (kept.length === 0) return value;
  const words = kept.filter((credential) => WORD_LIKE.test(credential));
  const wholeWord = words.length > 0 && new RegExp(`\\b(?:${words.join("|")})\\b`, "g");
  const forms = kept
    .filter((credential) => !words.includes(credential))
    .flatMap(writtenForms)
    .sort((a, b) => b.length - a.length);

  const hideForms = (text: string): string =>
    forms.reduce((rest, form) => rest.replaceAll(form, HIDDEN), text);
  const hideAll = (text: string): string =>
    wholeWord ? hideForms(text).replace(wholeWord, HIDDEN) : hideForms(text);
  return mapStrings(value, hideAll, hideForms);
}

function writtenForms(credential: string): string[] {
  return [
    credential,
    encodeURIComponent(Buffer.from(credential).toString()),
    JSON.stringify(credential).slice(1, -1),
    Buffer.from(credential).toString("base64"),
  ];
}

/** A long value in a query may be a key under any name, so it is hidden too. */
function inUrl(text: string): string[] {
  return credentialsInUrl(text, (value) => value.length >= SHORTEST_UNNAMED);
}

/** A URL's user or password, and the values in its query that are named as credentials. */
export function credentialsInUrl(text: string, also?: (value: string) => boolean): string[] {
  if (!URL.canParse(text)) return [];
  const { username, password, search, searchParams } = new URL(text);
  const written = [...search.matchAll(/[?&]([^=&]+)=([^&]+)/g)].map((pair) => pair.slice(1));
  const inQuery = [...searchParams, ...written].flatMap(([name = "", value = ""]) =>
    CREDENTIAL_NAME.test(name) || also?.(value) ? [value] : [],
  );
  const inUserInfo = password || username;
  return inUserInfo === "" ? inQuery : [inUserInfo, percentDecoded(inUserInfo), ...inQuery];
}

function inHeader(name: string, value: string): string[] {
  if (PUBLIC_HEADER.test(name)) return [];
  if (WORD_LIKE.test(value) && !CREDENTIAL_NAME.test(name)) return [];
  if (/^cookie$/i.test(name)) return value.split(/;\s*/).map((pair) => pair.replace(/^.*?=/, ""));
  return [value.replace(/^(?:bearer|basic|token)\s+/i, "")];
}

function inArgument(argument: string, previous: string): string[] {
  const [, name = "", value = ""] = /^([\w-]+)(?:=|:\s+)(.+)$/s.exec(argument) ?? [];
  if (CREDENTIAL_NAME.test(name)) return inHeader(name, value);
  const followsFlag = /^-[\w-]+$/.test(previous) && !argument.startsWith("-");
  if (followsFlag && CREDENTIAL_NAME.test(previous)) return [argument];
  const shaped = findSecrets(argument).map(({ start, end }) => argument.slice(start, end));
  return [...inUrl(value || argument), ...shaped];
}

function percentDecoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
