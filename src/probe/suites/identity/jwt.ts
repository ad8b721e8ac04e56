import { createHmac, generateKeyPairSync, type KeyObject, randomBytes } from "node:crypto";
import { CompactSign } from "jose/jws/compact/sign";
import type { Json } from "../../../protocols/json.js";
import { isObject, parseJson } from "../../../text/json.js";

export interface Jwt {
  header: Json & { alg: string };
  claims: Json;
  /** As they were written. */
  parts: readonly [header: string, claims: string, signature: string];
}

export type SigningKey = KeyObject | Uint8Array;

const CURVES: Record<string, string> = { ES256: "P-256", ES384: "P-384", ES512: "P-521" };

/** Reads a token that has the form of a signed JWT. Nothing is verified. */
export function parseJwt(token: string | undefined): Jwt | undefined {
  const [, head = "", body = "", signature = ""] =
    /^([\w-]+)\.([\w-]+)\.([\w-]*)$/.exec(token ?? "") ?? [];
  const [header, claims] = [head, body].map((part) =>
    parseJson(Buffer.from(part, "base64url").toString()),
  );
  if (!isObject(header) || typeof header.alg !== "string" || !isObject(claims)) return undefined;
  return { header: { ...header, alg: header.alg }, claims, parts: [head, body, signature] };
}

export function encodePart(value: Json): string {
  return Buffer.from(JSON.stringify(value)).toString("base64url");
}

export function signJwt(header: Jwt["header"], claims: Json, key: SigningKey): Promise<string> {
  return new CompactSign(Buffer.from(JSON.stringify(claims))).setProtectedHeader(header).sign(key);
}

export function usesHmac({ header }: Jwt): boolean {
  return /^HS(?:256|384|512)$/.test(header.alg);
}

/** Unlike jose, this takes any key, even an empty one. */
export function hmac(alg: string, signed: string, key: string | Uint8Array): string {
  return createHmac(`sha${alg.slice(2)}`, key)
    .update(signed)
    .digest("base64url");
}

/** A token's claims under an HMAC of our choosing. */
export function resignWithHmac(jwt: Jwt, key: string | Uint8Array, claims = jwt.claims): string {
  const alg = usesHmac(jwt) ? jwt.header.alg : "HS256";
  const signed = `${encodePart({ ...jwt.header, alg })}.${encodePart(claims)}`;
  return `${signed}.${hmac(alg, signed, key)}`;
}

/** A key that no target trusts, of the token's own algorithm where that is a known one. */
export function strangersKey(wanted: string): { alg: string; key: SigningKey; jwk: Json } {
  if (/^HS(?:256|384|512)$/.test(wanted)) {
    const key = randomBytes(64);
    return { alg: wanted, key, jwk: { kty: "oct", k: key.toString("base64url") } };
  }
  const alg = /^(?:[RPE]S(?:256|384|512)|EdDSA|Ed25519)$/.test(wanted) ? wanted : "ES256";
  const namedCurve = CURVES[alg];
  const { privateKey, publicKey } = namedCurve
    ? generateKeyPairSync("ec", { namedCurve })
    : alg.startsWith("Ed")
      ? generateKeyPairSync("ed25519")
      : generateKeyPairSync("rsa", { modulusLength: 2048 });
  return { alg, key: privateKey, jwk: { ...publicKey.export({ format: "jwk" }), alg } };
}

export function nowS(): number {
  return Math.floor(Date.now() / 1000);
}
