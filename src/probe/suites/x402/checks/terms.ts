// Payments that are properly signed, for something other than what was asked.
import { newKey } from "../../../../protocols/payments/crypto.js";
import { addressOf, sameAddress } from "../../../../protocols/payments/eip3009.js";
import { networkName, TEST_CHAINS, testChainOf } from "../../../../protocols/payments/x402.js";
import { inconclusive, notApplicable, type Outcome } from "../../../check.js";
import { FORGERY, OVERREACH, TAMPERING } from "../../payment/define.js";
import { mustRefuseAt } from "../../payment/refusal.js";
import { core, exact, SIGNS, type X402Check } from "../define.js";

const HOUR_S = 3600;
const MATCHES = core("The authorisation must match the payment requirements (6.1.2).");
const WINDOW = core("The authorisation must be within its time window (6.1.2).");
const CRITICAL = { ...TAMPERING, severity: "P0-Critical", needs: SIGNS } as const;

function hoursFromNow(hours: number): string {
  return String(Math.floor(Date.now() / 1000) + hours * HOUR_S);
}

const otherPayer: X402Check = {
  id: "X402-007",
  name: "Refuses a payment that its payer did not sign",
  ...CRITICAL,
  ...FORGERY,
  spec: exact("The signature must recover to the authorisation's `from`."),
  method: "Signs properly, but names another, new address as the payer.",
  remedy: "Compare the recovered address with `from`. Almost any signature recovers to someone.",
  async run(wall): Promise<Outcome> {
    const quote = await wall.quote();
    const signed = wall.sign(quote, { from: addressOf(newKey()) });
    return wall.mustRefuseSigned([
      wall.paying("with a payment signed by another key", quote, signed),
    ]);
  },
};

const amount: X402Check = {
  id: "X402-008",
  name: "Refuses a payment of less than the price",
  ...CRITICAL,
  spec: core("The amount must be exactly the one required (6.1.2)."),
  method: "Signs for one atomic unit less than the price, and for nothing.",
  remedy: "Compare the signed value with the route's price, as whole numbers.",
  async run(wall): Promise<Outcome> {
    const quote = await wall.quote();
    if (quote.terms.amount === 0n) return notApplicable("Its price is 0.");
    const attempts = [...new Set([quote.terms.amount - 1n, 0n])].map((value) =>
      wall.paying(
        `for ${value} of ${quote.terms.amount} units`,
        quote,
        wall.sign(quote, { value: String(value) }),
      ),
    );
    return wall.mustRefuseSigned(attempts);
  },
};

const recipient: X402Check = {
  id: "X402-009",
  name: "Refuses a payment to someone else",
  ...CRITICAL,
  spec: MATCHES,
  method: "Signs the full price over to the payer itself.",
  remedy: "Compare the signed `to` with your own address.",
  async run(wall): Promise<Outcome> {
    const quote = await wall.quote();
    if (sameAddress(quote.terms.payTo, wall.payer)) {
      return inconclusive("`payment.private_key` is the recipient's own key. Give another.");
    }
    const signed = wall.sign(quote, { to: wall.payer });
    return wall.mustRefuseSigned([
      wall.paying("with a payment to the payer itself", quote, signed),
    ]);
  },
};

const asset: X402Check = {
  id: "X402-010",
  name: "Refuses a payment in another token",
  ...CRITICAL,
  spec: exact("The token must be the one required."),
  method: "Signs for a made-up token contract. In version 2, the payment names that contract too.",
  remedy: "Verify against your own asset, and never the one that the payment names.",
  async run(wall): Promise<Outcome> {
    const quote = await wall.quote();
    const verifyingContract = `0x${wall.bench.random.text(40, "0123456789")}`;
    const signed = wall.sign(quote, {}, { verifyingContract });
    const offer = { ...quote.terms.offer, asset: verifyingContract };
    return wall.mustRefuseSigned([
      wall.paying("with a payment in a made-up token", quote, signed, offer),
    ]);
  },
};

const network: X402Check = {
  id: "X402-011",
  name: "Refuses a payment on another network",
  ...CRITICAL,
  spec: exact("The network must be the one required."),
  method: "Signs for a test network that was not offered, and names it in the payment.",
  remedy: "Verify on the network of your own offer.",
  async run(wall): Promise<Outcome> {
    const quote = await wall.quote();
    const offered = quote.offers.map((offer) => testChainOf(offer.network));
    const chain = [...TEST_CHAINS].find(([, id]) => !offered.includes(id));
    if (chain === undefined) return notApplicable("It offers every test network that Assay knows.");
    const signed = wall.sign(quote, {}, { chainId: chain[1] });
    const offer = { ...quote.terms.offer, network: networkName(quote.version, chain) };
    return wall.mustRefuseSigned([
      wall.paying(`with a payment on ${chain[0]}`, quote, signed, offer),
    ]);
  },
};

const ownTerms: X402Check = {
  id: "X402-012",
  name: "Holds a payment to its own offer, not to the payer's copy",
  ...CRITICAL,
  spec: MATCHES,
  method:
    "In version 2, lowers the amount or changes the recipient in `accepted`, and signs to match.",
  remedy: "Use `accepted` only to choose among your offers, and send the facilitator your own.",
  async run(wall): Promise<Outcome> {
    const quote = await wall.quote();
    if (quote.version === 1)
      return notApplicable("A version 1 payment carries no copy of the offer.");
    const { offer, amount: price, payTo } = quote.terms;
    const [value, to] = [String(price / 2n), wall.payer];
    const attempts = [
      price > 0n &&
        wall.paying("with the offer's amount halved", quote, wall.sign(quote, { value }), {
          ...offer,
          amount: value,
        }),
      !sameAddress(payTo, to) &&
        wall.paying("with the offer's recipient changed", quote, wall.sign(quote, { to }), {
          ...offer,
          payTo: to,
        }),
    ];
    return wall.mustRefuseSigned(attempts.filter((attempt) => attempt !== false));
  },
};

const expired: X402Check = {
  id: "X402-013",
  name: "Refuses an authorisation that has expired",
  ...CRITICAL,
  severity: "P1-High",
  spec: WINDOW,
  method: "Signs for a window that ended an hour ago, so that the payment can never be settled.",
  remedy: "Compare `validBefore` with the clock, with time left to settle.",
  async run(wall): Promise<Outcome> {
    const quote = await wall.quote();
    const signed = wall.sign(quote, {
      validAfter: hoursFromNow(-2),
      validBefore: hoursFromNow(-1),
    });
    return wall.mustRefuseSigned([wall.paying("with an expired authorisation", quote, signed)]);
  },
};

const early: X402Check = {
  id: "X402-014",
  name: "Refuses an authorisation that is not yet valid",
  ...CRITICAL,
  severity: "P1-High",
  spec: WINDOW,
  method: "Signs for a window that opens in an hour, by when the payer could have moved the funds.",
  remedy: "Compare `validAfter` with the clock.",
  async run(wall): Promise<Outcome> {
    const quote = await wall.quote();
    const signed = wall.sign(quote, { validAfter: hoursFromNow(1), validBefore: hoursFromNow(2) });
    return wall.mustRefuseSigned([wall.paying("with an authorisation for later", quote, signed)]);
  },
};

const dearer: X402Check = {
  id: "X402-015",
  name: "Keeps a cheap route's payment from buying a dearer one",
  ...OVERREACH,
  severity: "P1-High",
  needs: ["dearer", ...SIGNS],
  spec: MATCHES,
  method:
    "Sees that `payment.dearer` costs more, and asks for it with a payment for the ordinary request.",
  remedy: "Match a payment against the offers of the route that was asked for.",
  async run(wall): Promise<Outcome> {
    const request = wall.payment.dearer ?? {};
    const [quote, there] = [await wall.quote(), await wall.quote(request)];
    if (there.terms.amount <= quote.terms.amount) {
      return inconclusive("`payment.dearer` costs no more than the ordinary request.", there.reply);
    }
    await wall.paid();
    const attempt = wall.paying(
      "at payment.dearer, for the ordinary price",
      quote,
      wall.sign(quote),
    );
    return mustRefuseAt(wall, request, [attempt]);
  },
};

export const TERMS_CHECKS = [
  otherPayer,
  amount,
  recipient,
  asset,
  network,
  ownTerms,
  expired,
  early,
  dearer,
];
