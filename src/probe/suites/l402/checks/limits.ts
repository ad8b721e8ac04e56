import { type Credential, tokenOf } from "../../../../protocols/payments/l402.js";
import { attenuate } from "../../../../protocols/payments/macaroon.js";
import { fail, inconclusive, type Outcome, pass } from "../../../check.js";
import { inTurn } from "../../../in-turn.js";
import { OVERLOAD, OVERREACH, RACERS } from "../../payment/define.js";
import { gist, isRefusal, type Reply } from "../../payment/reply.js";
import type { L402Paywall } from "../context.js";
import { type L402Check, protocol } from "../define.js";

const USES = protocol(
  "reusing-credentials",
  "A server may end a credential after a number of uses.",
);
const INVOICES = protocol(
  "server-flow",
  "Each challenge has the server create an invoice and a token.",
);

function isLimited(reply: Reply): boolean {
  return isRefusal(reply) || reply.status === 429;
}

/** Shows a credential as often as the owner allows, and `more` times beyond that. */
function use(wall: L402Paywall, paid: Credential, more: number): Promise<Reply[]> {
  return inTurn(Array((wall.payment.max_uses ?? 0) + more), () => wall.show(paid));
}

/** The verdict on all the uses of one new credential. */
function countUses(wall: L402Paywall, replies: readonly Reply[], how: string): Outcome {
  const { max_uses: most = 0 } = wall.payment;
  const served = replies.filter((reply) => wall.accept(reply));
  const [first, excess, refusal] = [served[0], served[most], replies.find(isLimited)];
  const details = `It served ${served.length} of ${replies.length} requests ${how}, and the limit is ${most}.`;
  if (excess !== undefined) return fail(details, excess);
  return first && refusal ? pass(details, refusal) : inconclusive(details, replies[0]);
}

const uses: L402Check = {
  id: "L402-045",
  name: "Ends a credential after the uses that were sold",
  ...OVERREACH,
  severity: "P2-Medium",
  needs: ["max_uses", "wallet", "active"],
  spec: USES,
  method: "Buys a credential, and uses it once more than `payment.max_uses`.",
  remedy: "Count each use in a store that every instance shares.",
  async run(wall): Promise<Outcome> {
    const paid = await wall.fresh();
    const replies = await use(wall, paid, +1);
    return countUses(wall, replies, "in turn");
  },
};

const race: L402Check = {
  id: "L402-046",
  name: "Counts uses that come at once",
  ...OVERREACH,
  severity: "P2-Medium",
  needs: ["max_uses", "wallet", "active"],
  spec: USES,
  method: `Spends all but one of a new credential's uses, and sends ${RACERS} requests at once. A narrow race may be missed.`,
  remedy: "Test and raise the count in one atomic step, before the handler runs.",
  async run(wall): Promise<Outcome> {
    const paid = await wall.fresh();
    const before = await use(wall, paid, -1);
    const raced = await Promise.all(Array.from({ length: RACERS }, () => wall.show(paid)));
    return countUses(wall, [...before, ...raced], `of which ${RACERS} came at once`);
  },
};

const renamed: L402Check = {
  id: "L402-047",
  name: "Counts an attenuated macaroon's uses with the original's",
  ...OVERREACH,
  severity: "P2-Medium",
  needs: ["max_uses", "macaroon", "wallet", "active"],
  spec: USES,
  method: "Spends a new credential's uses, and then adds a caveat, which makes its text another.",
  remedy: "Count by the token id or the payment hash, and not by the header's text.",
  async run(wall): Promise<Outcome> {
    const paid = await wall.fresh();
    const before = await use(wall, paid, 0);
    const macaroon = attenuate(wall.macaroonOf(paid), `${wall.bench.nonce()}=1`);
    const after = await wall.show({ ...paid, token: tokenOf(macaroon, paid.token) });
    return countUses(wall, [...before, after], "of which the last was attenuated");
  },
};

/** Asks for one challenge more than the limit. The reply is the first without one, or else the last. */
async function flood(
  wall: L402Paywall,
  headersOf: (n: number) => Record<string, string>,
): Promise<Reply> {
  for (let n = 0; ; n++) {
    const reply = await wall.ask({ label: "without payment", headers: headersOf(n) });
    if (!wall.isChallenge(reply) || n === wall.payment.max_challenges) return reply;
  }
}

function countChallenges(wall: L402Paywall, last: Reply, how: string): Outcome {
  const { max_challenges: most = 0 } = wall.payment;
  if (wall.isChallenge(last))
    return fail(`It issued ${most + 1} invoices ${how}, over the limit of ${most}.`, last);
  const details = `Asked for ${most + 1} invoices ${how}, it stopped with ${gist(last)}.`;
  return isLimited(last) ? pass(details, last) : inconclusive(details, last);
}

const challenges: L402Check = {
  id: "L402-048",
  name: "Limits the invoices that one caller can ask for",
  ...OVERLOAD,
  severity: "P2-Medium",
  needs: ["max_challenges", "active"],
  spec: INVOICES,
  method:
    "Asks without payment once more than `payment.max_challenges`. Each invoice is stored by the node.",
  remedy: "Limit unpaid requests for each caller, before the invoice is created.",
  async run(wall): Promise<Outcome> {
    return countChallenges(wall, await flood(wall, () => ({})), "in a row");
  },
};

const spoofed: L402Check = {
  id: "L402-049",
  name: "Keeps that limit when the caller claims other addresses",
  ...OVERLOAD,
  severity: "P2-Medium",
  needs: ["max_challenges", "active"],
  spec: INVOICES,
  method: "Reaches the limit, and asks as often again, each time with a new `X-Forwarded-For`.",
  remedy: "Take the caller's address from the connection, or from your own proxy's entry alone.",
  async run(wall): Promise<Outcome> {
    const plain = await flood(wall, () => ({}));
    if (wall.isChallenge(plain))
      return inconclusive("No limit was reached, so there is none to get round.", plain);
    const last = await flood(wall, (n) => ({ "x-forwarded-for": `192.0.2.${n + 1}` }));
    return countChallenges(wall, last, "under claimed addresses");
  },
};

export const LIMIT_CHECKS = [uses, race, renamed, challenges, spoofed];
