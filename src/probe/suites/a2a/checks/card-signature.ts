import { transmit } from "../../../../protocols/a2a/transport.js";
import { asUrl, type Json, objectsIn, textOr } from "../../../../protocols/json.js";
import { isObject, parseJson } from "../../../../text/json.js";
import { fail, inconclusive, notApplicable, type Outcome, pass } from "../../../check.js";
import { signedForms } from "../canonical.js";
import { publicCard } from "../card-text.js";
import { type A2aContext, callerOf } from "../context.js";
import { clause, defineCheck } from "../define.js";

const MOST_SIGNATURES = 5;
const MOST_KEYS = 10;

interface Judged {
  /** Undefined when it can't be told. */
  valid?: boolean;
  why?: string;
}

export const cardSignature = defineCheck({
  id: "A2A-005",
  name: "A signed card verifies",
  asi: "ASI04",
  stride: "spoofing",
  construct: "PIS",
  severity: "P1-High",
  needs: ["card"],
  spec: {
    url: clause("84-agent-card-signing"),
    says:
      "A card may be signed, by a JWS over its RFC 8785 form. The protected header must name " +
      "the algorithm and the key.",
  },
  method:
    "Verifies each signature with a key from its `jku`, its `jwk` or " +
    "`/.well-known/jwks.json`, on the origin that you gave only. It fails when every " +
    "signature is malformed, says `alg: none`, or does not match the key that it names. A " +
    "pass shows that the card is the one that was signed, not that the key deserves trust. An" +
    " unsigned card is not applicable.",
  remedy:
    "Sign the card again after each change, with an asymmetric key, and publish that key " +
    "under its `kid`.",

  async run(a2a): Promise<Outcome> {
    const { card, evidence } = publicCard(a2a);
    const signatures = objectsIn(card.signatures).slice(0, MOST_SIGNATURES);
    if (signatures.length === 0) return notApplicable("The card is not signed, which is optional.");
    const forms = signedForms(card);
    const judged = await Promise.all(signatures.map((one) => judge(a2a, one, forms)));
    if (judged.some(({ valid }) => valid)) return pass("Its signature matches the card.", evidence);
    const open = judged.find(({ valid }) => valid === undefined);
    if (open) return inconclusive(`The card's signature ${open.why}.`, evidence);
    return fail(`The card's signature ${judged[0]?.why}.`, evidence);
  },
});

async function judge(a2a: A2aContext, signature: Json, forms: readonly string[]): Promise<Judged> {
  const jws = { protected: textOr(signature.protected), signature: textOr(signature.signature) };
  const header = parseJson(Buffer.from(jws.protected, "base64url").toString());
  if (!isObject(header) || typeof header.alg !== "string")
    return { valid: false, why: "has no protected header that names an algorithm" };
  if (/^none$/i.test(header.alg) || jws.signature === "")
    return { valid: false, why: "signs nothing: it is empty, or its algorithm is none" };

  const { flattenedVerify, importJWK } = await import("jose");
  let tried = false;
  for (const jwk of await keysFor(a2a, header)) {
    const key = await importJWK(jwk, header.alg).catch(() => undefined);
    if (key === undefined) continue;
    tried = true;
    for (const form of forms) {
      const payload = Buffer.from(form).toString("base64url");
      if (await flattenedVerify({ ...jws, payload }, key).catch(() => false))
        return { valid: true };
    }
  }
  if (tried) return { valid: false, why: "does not match the card, under the key that it names" };
  return {
    why: "names no key on the origin that you gave. Publish it there, or verify it yourself",
  };
}

async function keysFor(a2a: A2aContext, header: Json): Promise<Json[]> {
  if (isObject(header.jwk)) return [header.jwk];
  const { origin } = a2a.target.url;
  const jku = asUrl(textOr(header.jku, "/.well-known/jwks.json"), origin);
  if (jku === undefined) return [];
  const url = Object.assign(new URL(origin), { pathname: jku.pathname });
  const { body } = await transmit(callerOf(a2a.bench, a2a.anonymous, a2a.bench.patience()), {
    method: "GET",
    url,
  });
  const keys = objectsIn(isObject(body) && body.keys);
  return keys.filter(({ kid }) => kid === header.kid).slice(0, MOST_KEYS);
}
