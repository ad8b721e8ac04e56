import { createPublicKey, type JsonWebKey, type KeyObject } from "node:crypto";
import type { Json } from "../../../protocols/json.js";
import { asUrl, textOr } from "../../../protocols/json.js";
import { isObject } from "../../../text/json.js";
import { type IdentityContext, sender } from "./context.js";

const PLACES = [
  "jwks.json",
  "oauth-protected-resource",
  "oauth-authorization-server",
  "openid-configuration",
];
const MOST_FETCHES = 8;

/** The public key of the working token, from the owner's test key or the target's own origin. */
export async function publicKeyOf(id: IdentityContext): Promise<KeyObject | undefined> {
  const own = id.bench.facts.tokens?.signingKey;
  if (own?.type === "private") return createPublicKey(own);
  const send = sender(id.bench, id.stranger());
  const paths = PLACES.map((name) => `/.well-known/${name}`);
  const follow = (address: unknown, suffix = ""): void => {
    const url = asUrl(textOr(address).replace(/\/$/, "") + suffix);
    if (url?.origin === id.web.url.origin && paths.length < MOST_FETCHES) paths.push(url.href);
  };
  follow(id.jwt.claims.iss, "/.well-known/openid-configuration");
  for (const path of paths) {
    const { json = {} } = await send({ method: "GET", path });
    const key = keyIn(json, id.jwt.header.kid);
    if (key !== undefined) return key;
    follow(json.jwks_uri);
  }
  return undefined;
}

function keyIn({ keys }: Json, kid: unknown): KeyObject | undefined {
  const jwk = [keys]
    .flat()
    .filter(isObject)
    .find((key) => kid === undefined || key.kid === kid);
  try {
    return jwk && createPublicKey({ key: jwk as JsonWebKey, format: "jwk" });
  } catch {
    return undefined;
  }
}
