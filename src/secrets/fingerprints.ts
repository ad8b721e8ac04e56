import { randomBytes, randomInt } from "node:crypto";
import { getEnvironmentData, setEnvironmentData } from "node:worker_threads";
import { checkpoint } from "../text/checkpoint.js";
import { sha256 } from "../text/digest.js";
import { decodings } from "./decodings.js";
import { looksRandom } from "./values.js";

/**
 * What it takes to recognise a secret, and not to read it: three numbers for each piece, which are
 * a weak hash of how it begins, its length and a keyed digest. The keys die with the process.
 */
export interface Fingerprint {
  /** Of its last characters. */
  ending: readonly number[];
  /** Of stretches of its letters and digits, if it is random. */
  stretches: readonly number[];
}

const { KEY, BASE } = keysOfProcess();
const HEAD = 6;
const LONGEST = 32;
const STRETCH = 16;
const STRETCH_EVERY = 4;
const STRETCHED_UP_TO = 64;

/** Worker threads inherit them, so that a fingerprint means the same in each. */
function keysOfProcess(): { KEY: string; BASE: number } {
  const name = "agent-assay/fingerprint-keys";
  const keys = getEnvironmentData(name) ?? {
    KEY: randomBytes(32).toString("hex"),
    BASE: randomInt(2 ** 20, 2 ** 30) * 2 + 1,
  };
  setEnvironmentData(name, keys);
  return keys as ReturnType<typeof keysOfProcess>;
}

/** A keyed digest of 48 bits. Cut so short, it can't be extended, and needs no HMAC. */
export function digestOf(text: string): number {
  return Number.parseInt(sha256(KEY + text).slice(0, 12), 16);
}

export function fingerprintOf(value: string): Fingerprint {
  const letters = looksRandom(value) ? value.replace(/[^a-z\d]/gi, "") : "";
  const stretches: string[] = [];
  for (let at = 0; at + STRETCH <= Math.min(letters.length, STRETCHED_UP_TO); at += STRETCH_EVERY) {
    stretches.push(letters.slice(at, at + STRETCH));
  }
  return {
    ending: numbersOf(value.slice(-LONGEST)),
    stretches: stretches.filter(looksRandom).flatMap((piece) => numbersOf(piece.toLowerCase())),
  };
}

/** Finds whose secret a text holds: whole, encoded, or a stretch of it, spaced out or reversed. */
export function fingerprintFinder<T extends Fingerprint>(
  owners: readonly T[],
): (text: string) => T | undefined {
  if (owners.length === 0) return () => undefined;
  const findEnding = scanner(owners, "ending");
  const findStretch = scanner(owners, "stretches");
  return (text) => {
    for (const view of [...decodings(text), text.split("").reverse().join("")]) {
      const found = findEnding(view) ?? findStretch(view.replace(/[^a-z\d]+/gi, "").toLowerCase());
      if (found !== undefined) return found;
    }
    return undefined;
  };
}

function scanner<T extends Fingerprint>(
  owners: readonly T[],
  part: keyof Fingerprint,
): (text: string) => T | undefined {
  const lengths = new Map<number, Set<number>>();
  const byDigest = new Map<number, T>();
  for (const owner of owners) {
    for (let at = 0; at < owner[part].length; at += 3) {
      const [head = 0, length = 0, digest = 0] = owner[part].slice(at, at + 3);
      lengths.set(head, (lengths.get(head) ?? new Set<number>()).add(length));
      byDigest.set(digest, owner);
    }
  }
  return (text) => {
    for (let at = 0; at + HEAD <= text.length; at++) {
      const candidates = lengths.get(headAt(text, at));
      if (candidates === undefined) continue;
      checkpoint();
      for (const length of candidates) {
        const found = byDigest.get(digestOf(text.slice(at, at + length)));
        if (found !== undefined) return found;
      }
    }
    return undefined;
  };
}

function numbersOf(piece: string): number[] {
  return [headAt(piece, 0), piece.length, digestOf(piece)];
}

/** Cheap enough for every position of a text, so that few need a digest. */
function headAt(text: string, start: number): number {
  let hash = 0;
  for (let at = start; at < start + HEAD; at++) hash = Math.imul(hash + text.charCodeAt(at), BASE);
  return hash >>> 8;
}
