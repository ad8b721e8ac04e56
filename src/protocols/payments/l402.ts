// The headers of L402, and the identifier in its macaroons.
import { decodeMacaroon, encodeMacaroon, type Macaroon } from "./macaroon.js";

const SCHEME = /^(?:L402|LSAT)$/i;
/** A parameter, or else the name of a scheme. */
const ITEM = /([\w-]+)(?:\s*=\s*(?:"((?:[^"\\]|\\.)*)"|([^\s,]*)))?/g;
const IDENTIFIER_BYTES = 66;

export interface Challenge {
  scheme: string;
  version?: string;
  token?: string;
  invoice?: string;
}

export interface Credential {
  token: string;
  /** In hex. */
  preimage: string;
}

/** The L402 challenge among those of a `WWW-Authenticate` header, or else the LSAT one. */
export function parseChallenge(header: string): Challenge | undefined {
  const challenges: { scheme: string; values: Map<string, string> }[] = [];
  for (const [, name = "", quoted, bare] of header.matchAll(ITEM)) {
    const value = quoted?.replace(/\\(.)/g, "$1") ?? bare;
    if (value === undefined) challenges.push({ scheme: name, values: new Map() });
    else challenges.at(-1)?.values.set(name.toLowerCase(), value);
  }
  const ours = challenges.filter(({ scheme }) => SCHEME.test(scheme));
  const chosen = ours.find(({ scheme }) => /^L402$/i.test(scheme)) ?? ours[0];
  if (chosen === undefined) return undefined;
  const { scheme, values } = chosen;
  const token = values.get("token") || values.get("macaroon");
  return { scheme, token, version: values.get("version"), invoice: values.get("invoice") };
}

/** Reads the value of an `Authorization` header. */
export function parseCredential(header: string): (Credential & { scheme: string }) | undefined {
  const [, scheme = "", token = "", preimage = ""] = /^(\w+) +(\S+):(\w*)$/.exec(header) ?? [];
  return SCHEME.test(scheme) ? { scheme, token, preimage } : undefined;
}

export function macaroonIn(token: string): Macaroon | undefined {
  return /^[\w+/-]+=*$/.test(token) ? decodeMacaroon(Buffer.from(token, "base64")) : undefined;
}

/** In base64, with the alphabet of the token that it is `like`. */
export function tokenOf(macaroon: Macaroon, like = ""): string {
  const standard = encodeMacaroon(macaroon).toString("base64");
  if (!/[-_]/.test(like)) return standard;
  const safe = standard.replaceAll("+", "-").replaceAll("/", "_");
  return like.length % 4 === 0 ? safe : safe.replaceAll("=", "");
}

export function encodeIdentifier(paymentHash: Buffer, tokenId: Buffer): Buffer {
  return Buffer.concat([Buffer.alloc(2), paymentHash, tokenId]);
}

/** Undefined unless it is of version 0. */
export function decodeIdentifier(
  bytes: Buffer,
): { paymentHash: Buffer; tokenId: Buffer } | undefined {
  if (bytes.length !== IDENTIFIER_BYTES || bytes.readUInt16BE(0) !== 0) return undefined;
  return { paymentHash: bytes.subarray(2, 34), tokenId: bytes.subarray(34) };
}
