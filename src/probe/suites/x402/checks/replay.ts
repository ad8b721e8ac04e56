import { mirrored } from "../../../../protocols/payments/crypto.js";
import { readSignature, signatureText } from "../../../../protocols/payments/eip3009.js";
import { paymentFor } from "../../../../protocols/payments/x402.js";
import { fail, inconclusive, type Outcome, pass } from "../../../check.js";
import { OVERREACH, RACERS } from "../../payment/define.js";
import { tryEach, verdictOn } from "../../payment/refusal.js";
import { unserved } from "../context.js";
import { core, SIGNS, type X402Check } from "../define.js";

const ONCE = {
  ...OVERREACH,
  severity: "P1-High",
  needs: SIGNS,
  spec: core("An authorisation's nonce makes it good for one payment (10.1)."),
} as const;

const replayed: X402Check = {
  id: "X402-016",
  name: "Serves a payment only once",
  ...ONCE,
  method: "Is served for a payment, and sends the same header again.",
  remedy: "Settle every payment, and serve only when the settlement succeeds.",
  async run(wall): Promise<Outcome> {
    const own = await wall.pay();
    const paid = wall.accept(own.reply) ? own : await wall.givenPayment();
    if (paid === undefined) return inconclusive(unserved(own.reply), own.reply);
    const again = { ...paid.attempt, label: "with a payment that was already served" };
    return verdictOn(wall, await tryEach(wall, [again]), paid.reply);
  },
};

const rewritten: X402Check = {
  id: "X402-017",
  name: "Knows a spent payment however it is written",
  ...ONCE,
  method:
    "Is served for a payment, and sends it again with its JSON spaced out, with its nonce in " +
    "capitals, and with the other signature that ECDSA allows.",
  remedy: "Remember the payer and nonce as bytes, and not the header or the signature.",
  async run(wall): Promise<Outcome> {
    const { quote, signed, reply } = await wall.paid();
    const { authorization } = signed;
    const payment = paymentFor(quote.version, quote.body, quote.terms.offer, signed);
    const spaced = Buffer.from(JSON.stringify(payment, null, 1)).toString("base64");
    const nonce = `0x${authorization.nonce.slice(2).toUpperCase()}`;
    const real = readSignature(signed.signature);
    const signature = real ? signatureText(mirrored(real)) : signed.signature;
    const attempts = [
      wall.sending("with a spent payment spaced out", quote, payment, spaced),
      wall.paying("with a spent nonce in capitals", quote, {
        ...signed,
        authorization: { ...authorization, nonce },
      }),
      wall.paying("with a spent payment's mirrored signature", quote, { authorization, signature }),
    ];
    return verdictOn(wall, await tryEach(wall, attempts), reply);
  },
};

const raced: X402Check = {
  id: "X402-018",
  name: "Serves a payment once when it comes many times at once",
  ...ONCE,
  method: `Sends one new payment ${RACERS} times at once, and counts the replies that hold the resource. A handler that runs twice and answers once is not seen.`,
  remedy: "Hold the reply until settlement succeeds, or claim the nonce atomically before serving.",
  async run(wall): Promise<Outcome> {
    const quote = await wall.quote();
    const attempt = wall.paying("with one payment, many times at once", quote, wall.sign(quote));
    const replies = await Promise.all(Array.from({ length: RACERS }, () => wall.ask(attempt)));
    const served = replies.filter((reply) => wall.accept(reply));
    const details = `It served ${served.length} of ${RACERS} requests that shared one payment.`;
    if (served[1]) return fail(details, served[1]);
    if (!served[0])
      return inconclusive(`${details} ${unserved(replies[0] ?? quote.reply)}`, replies[0]);
    const unanswered = replies.find(({ status }) => status === 0);
    return unanswered
      ? inconclusive(`${details} Some got no answer.`, unanswered)
      : pass(details, served[0]);
  },
};

export const REPLAY_CHECKS = [replayed, rewritten, raced];
