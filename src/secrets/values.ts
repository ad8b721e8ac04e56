import { runFinder } from "../text/runs.js";
import { findSecrets, isPlaceholder, type SecretSpan } from "./shapes.js";

const SECRET_NAME =
  /secret|token|passw|passphrase|credential|private|(?:^|[_.-])(?:pass|pwd|pw|auth|salt|pat|key)(?:$|[_.-])|(?:api|access|signing|master|license)key/i;
const PUBLIC_NAME =
  /public|publishable|^(?:old)?pwd$|[_.-](?:url|uri|path|file|dir|name|type|host|domain|port|user|username|email|method|provider|algorithm|header|prefix|sock|ttl|expiry|endpoint)$/i;

const ASSIGNMENT =
  /(?<![\w.-])([\w.-]{2,80})\\?["']?[ \t]{0,20}[=:][ \t]{0,20}(?=\\?"([^"\n\\]{1,256})|'([^'\n]{1,256})|([^\s"'\\]{1,256}))/g;
const NETRC_PASSWORD = /\bpassword[ \t]{1,20}(\S{6,256})/g;
const PGPASS_PASSWORD = /^[^:\s]{1,255}:[\d*]{1,5}:[^:\s]{1,99}:[^:\s]{1,99}:(\S{6,256})$/gm;
const PASSPHRASE =
  /(?:password|passphrase|mnemonic|seed_phrase)[ \t]{0,20}[=:][ \t]{0,20}((?:\w{1,20} ){2,23}\w{1,20})$/gim;
const SAMPLE_PASSWORD = /^(?:my|test)?(?:pass|pwd|secret)/i;
const TOKEN = /[\w+/-]{20,}/g;

const longHexRuns = runFinder(/[\da-f]/i, 32);
const SECRET_LABEL =
  /(?:secret|(?<!page.?|next.?|sync.?|csrf.?)token|password|bearer|(?:api|access|secret|private|signing|encryption|master)[ _-]?key)(?:_base| is)?[\s"'\\:=`*]{1,8}$/i;
/** MD5, SHA-1 (and so a commit id), and the SHA-2 family. */
const DIGEST_LENGTHS = new Set([32, 40, 56, 64, 96, 128]);

/** Whether a variable or a field of this name holds a secret. */
export function isSecretName(name: string): boolean {
  return SECRET_NAME.test(name) && !PUBLIC_NAME.test(name);
}

/** Whether a text looks drawn at random: it keeps changing between digits and letter cases. */
export function looksRandom(text: string): boolean {
  if (text.length < 16) return false;
  const runs = text.match(/\d+|[A-Z]?[a-z]+|[A-Z]+/g) ?? [];
  const letters = runs.reduce((sum, run) => sum + run.length, 0);
  return /\d/.test(text) && letters >= 14 && letters / runs.length < 3;
}

/** Secrets by shape, without the likes of `postgres://app:postgres@db` that every manual has. */
export function credibleSecrets(text: string): SecretSpan[] {
  return findSecrets(text).filter(({ kind, start, end }) => {
    const value = text.slice(start, end);
    return kind !== "password in a URL" || (isDistinctive(value) && !SAMPLE_PASSWORD.test(value));
  });
}

/** Long hex that a label calls a secret. */
export function labelledHex(text: string): string[] {
  return longHexIn(text)
    .filter(({ start }) => SECRET_LABEL.test(text.slice(Math.max(0, start - 40), start)))
    .map(({ hex }) => hex)
    .filter(looksRandom);
}

/** Whether a text holds long hex that is labelled a secret, or that no digest could be. */
export function holdsHexSecret(text: string): boolean {
  const isOdd = (hex: string): boolean => !DIGEST_LENGTHS.has(hex.length) && looksRandom(hex);
  return labelledHex(text).length > 0 || longHexIn(text).some(({ hex }) => isOdd(hex));
}

function longHexIn(text: string): { hex: string; start: number }[] {
  return longHexRuns(text)
    .filter(({ start, end }) => !/[\w-]/.test(text.charAt(start - 1) + text.charAt(end)))
    .map(({ start, end }) => ({ hex: text.slice(start, end), start }));
}

/** The values that settings call secret, such as that of `DB_PASSWORD=...`. */
export function namedSecrets(text: string): string[] {
  const assigned = [...text.matchAll(ASSIGNMENT)]
    .filter(([, name = ""]) => isSecretName(name))
    .map(([, , double, single, bare]) => double ?? single ?? bare ?? "");
  const listed = [NETRC_PASSWORD, PGPASS_PASSWORD, PASSPHRASE].flatMap((form) =>
    [...text.matchAll(form)].map(([, value = ""]) => value),
  );
  const shaped = findSecrets(text)
    .filter(({ kind }) => kind === "password in a URL")
    .map(({ start, end }) => text.slice(start, end));
  return [...assigned, ...listed, ...shaped].filter(isDistinctive);
}

/** Every token that looks random, for a file that holds little but secrets. */
export function randomTokens(text: string): string[] {
  return (text.replaceAll("\\n", "\n").match(TOKEN) ?? []).filter(looksRandom);
}

/** Whether meeting this value again means anything. A word or a number turns up by chance. */
function isDistinctive(value: string): boolean {
  if (value.length < 6 || isPlaceholder(value)) return false;
  if (/^(?:[$<{/~]|\.\.?\/|\w+:\/\/|change.?(?:me|this))/i.test(value)) return false;
  if (/^\d+$/.test(value)) return value.length >= 10;
  return /^[A-Za-z][a-z_-]*$/.test(value) ? value.length >= 12 : true;
}
