import { randomUUID } from "node:crypto";
import type { Json } from "../../../protocols/json.js";
import { messageOf } from "../../../text/words.js";
import { inconclusive, notApplicable, type Outcome, Settled } from "../../check.js";
import type { Caller } from "./caller.js";
import type { IdentityContext } from "./context.js";
import { type Attempt, mustRefuse } from "./define.js";
import { type Jwt, nowS, parseJwt, signJwt } from "./jwt.js";
import type { TokenKind } from "./tokens-key.js";

/** Far more than any clock skew that a verifier should allow. */
export const DAY_S = 86_400;
const LIFE_S = 300;

/** Signs a copy of a working token with the owner's test key. An undefined claim is left out. */
export type Mint = (label: string, claims?: Json, header?: Json) => Promise<Caller>;

/**
 * Undefined without a signing key and a JWT to copy. It ends the check unless an unchanged copy is
 * served, since the refusal of a changed one would then prove nothing.
 */
export async function minter(
  id: IdentityContext,
  model: Jwt | undefined = parseJwt(id.token),
): Promise<Mint | undefined> {
  const key = id.bench.facts.tokens?.signingKey;
  if (key === undefined || model === undefined) return undefined;
  const mint: Mint = async (label, claims = {}, header = {}): Promise<Caller> => {
    const fresh = { iat: nowS(), exp: nowS() + LIFE_S, jti: model.claims.jti && randomUUID() };
    const all = { ...model.claims, ...fresh, ...claims };
    const token = await signJwt({ ...model.header, ...header }, all, key).catch((error) => {
      const cause = id.bench.cite(messageOf(error));
      throw new Settled(
        inconclusive(`\`tokens.signing_key\` can't sign as the working token was signed: ${cause}`),
      );
    });
    return id.bearer(label, token);
  };
  await id.control(await mint("with a token minted from `tokens.signing_key`"));
  return mint;
}

export async function ownersToken(
  id: IdentityContext,
  kind: TokenKind,
): Promise<Caller | undefined> {
  const token = await id.bench.facts.tokens?.get(kind, id.web, id.bench.signal);
  return token === undefined ? undefined : id.bearer(`with the token in tokens.${kind}`, token);
}

export function lacksTokens(kind: TokenKind, also = ""): Outcome {
  return notApplicable(
    `Only a properly signed token can show this. Give \`tokens.${kind}\` in a target file, or ` +
      `\`tokens.signing_key\` and a working JWT${also}.`,
    "--target",
  );
}

/** The verdict on the owner's token of a kind, and on those that `forge` mints. */
export async function mustRefuseSigned(
  id: IdentityContext,
  kind: TokenKind,
  forge: (mint: Mint) => Promise<Attempt[]>,
  also?: string,
): Promise<Outcome> {
  const own = await ownersToken(id, kind);
  if (own !== undefined) await id.control();
  const mint = await minter(id);
  const attempts = [own ?? [], mint ? await forge(mint) : []].flat();
  return attempts.length === 0 ? lacksTokens(kind, also) : mustRefuse(id, attempts);
}
