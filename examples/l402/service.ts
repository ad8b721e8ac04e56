import type { IncomingMessage, RequestListener } from "node:http";
import { type Answer, type Good, shop, slowStore } from "../paywall/shop.js";
import type { Flaw } from "./flaws.js";
import type { Minter } from "./minter.js";
import { verifier } from "./verifier.js";

export interface Options {
  minter: Minter;
  /** The URL of an `assay stand-in` that issues the invoices, in place of the minter. */
  standIn?: string;
  flaw?: Flaw;
  maxUses?: number;
  maxChallenges?: number;
}

/** An L402 paywall that is sound but for its one `flaw`. */
export function l402Service({
  minter,
  standIn,
  flaw,
  maxUses = Infinity,
  maxChallenges = Infinity,
}: Options): RequestListener {
  const verify = verifier(minter, flaw);
  const counts = new Map<unknown, number>();
  const countOf = (key: unknown): number => counts.get(key) ?? 0;
  const store = slowStore();

  async function challenge(
    { url = "", headers, socket }: IncomingMessage,
    good: Good,
  ): Promise<Answer> {
    const claimed = flaw === "limit by claimed address" && headers["x-forwarded-for"];
    const caller = claimed || socket.remoteAddress;
    if (countOf(caller) >= maxChallenges && flaw !== "invoices unlimited") return { status: 429 };
    counts.set(caller, countOf(caller) + 1);
    const named = flaw === "price from query" && Number(/[?&]price=(\d+)/.exec(url)?.[1]);
    const { token, invoice } = standIn
      ? await minter.sellThrough(standIn, good)
      : minter.sell(good, named || good.price);
    const offer = flaw === "no invoice" ? "" : `, invoice="${invoice}"`;
    return {
      status: flaw === "challenge as 401" ? 401 : 402,
      headers: { "www-authenticate": `L402 version="0", token="${token}"${offer}` },
    };
  }

  return shop(async (request, good): Promise<Answer> => {
    const { authorization } = request.headers;
    if (authorization === undefined) return challenge(request, good);
    const tokenId = verify(authorization, good);
    if (tokenId === undefined) return { status: flaw === "refusal as 403" ? 403 : 401 };
    const key = flaw === "uses by header" ? authorization : tokenId;
    const used = countOf(key);
    if (used >= maxUses && flaw !== "uses uncounted") return challenge(request, good);
    if (flaw === "uses counted late" && used === maxUses - 1) await store();
    counts.set(key, used + 1);
    return { status: 200 };
  }, flaw);
}
