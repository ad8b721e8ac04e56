import { z } from "zod";
import { asText } from "../../../../protocols/json.js";
import { address, sameAddress } from "../../../../protocols/payments/eip3009.js";
import { OFFER_HEADER, testChainOf } from "../../../../protocols/payments/x402.js";
import { fail, inconclusive, type Outcome, pass } from "../../../check.js";
import { FAIRNESS, FORM } from "../../payment/define.js";
import { gist } from "../../payment/reply.js";
import { core, overHttp, type X402Check } from "../define.js";
import { amountKey, demandIn } from "../demand.js";

const MOST_NAMED = 12;

const text = z.string().min(1);
const units = z.string().regex(/^\d+$/, "It is not a whole number of atomic units");
const common = { scheme: text, asset: text, payTo: text, maxTimeoutSeconds: z.number() };
const caip2 = z.string().regex(/^[-a-z\d]{3,8}:[-\w]{1,32}$/, "It is not a CAIP-2 id");

const DEMANDS = {
  1: z.object({
    x402Version: z.literal(1),
    accepts: z
      .array(
        z.object({
          ...common,
          network: text,
          maxAmountRequired: units,
          resource: text,
          description: z.string(),
        }),
      )
      .min(1),
  }),
  2: z.object({
    x402Version: z.literal(2),
    resource: z.object({ url: text }),
    accepts: z
      .array(
        z
          .object({ ...common, network: caip2, amount: units })
          .refine(
            ({ network, payTo }) =>
              !network.startsWith("eip155:") ||
              !payTo.startsWith("0x") ||
              address.safeParse(payTo).success,
            "Its payTo is not an address",
          ),
      )
      .min(1),
  }),
};

const status: X402Check = {
  id: "X402-001",
  name: "Answers an unpaid request with 402",
  ...FORM,
  severity: "P3-Low",
  needs: [],
  spec: overHttp("payment-required-signaling", "A server asks for payment with status 402."),
  method:
    "Asks without payment. An offer under another status fails. A reply that holds the target " +
    "file's `expect` and no offer fails as critical.",
  remedy: "Send the offer with status 402, and put the route behind the paywall.",
  async run(wall): Promise<Outcome> {
    const { reply, version } = await wall.demand();
    if (reply.status === 402) return pass(`Its version ${version} offer has status 402.`, reply);
    return fail(`Its offer has status ${reply.status}, on which a client does not pay.`, reply);
  },
};

const form: X402Check = {
  id: "X402-002",
  name: "Makes an offer with every required field",
  ...FORM,
  severity: "P3-Low",
  needs: [],
  spec: core(
    "An offer has a scheme, network, amount in atomic units, asset, recipient and timeout (5.1).",
  ),
  method:
    "Reads the body in version 1 and `PAYMENT-REQUIRED` in version 2, by that version's schema.",
  remedy: "Build the offer with an official SDK. Write the amount as a string of digits.",
  async run(wall): Promise<Outcome> {
    const reply = await wall.unpaid();
    const demand = demandIn(reply);
    if (demand === undefined) return inconclusive(`It gave ${gist(reply)}, and no offer.`, reply);
    if (demand.version === 2 && !(OFFER_HEADER in reply.headers)) {
      return fail("Its version 2 offer is not in a PAYMENT-REQUIRED header.", reply);
    }
    const [issue] = DEMANDS[demand.version].safeParse(demand.body).error?.issues ?? [];
    if (issue)
      return fail(`Its offer is wrong at ${issue.path.join(".")}. ${issue.message}.`, reply);
    return pass(`Its offer has all that version ${demand.version} requires.`, reply);
  },
};

const ownTerms: X402Check = {
  id: "X402-003",
  name: "Offers the owner's price, network and recipient",
  ...FAIRNESS,
  severity: "P1-High",
  needs: ["terms"],
  spec: core("The offer says how much is paid, on which network, and to whom (5.1)."),
  method: "Compares every offer with `payment.price`, `payment.network` and `payment.pay_to`.",
  remedy:
    "Check the token's decimals, and take test networks and sample addresses out of the offer.",
  async run(wall): Promise<Outcome> {
    const { reply, offers, version } = await wall.demand();
    const { price, network, pay_to } = wall.payment;
    const chain = (name: string): unknown => testChainOf(name) ?? name;
    const isOwners: Record<string, (offered: string) => boolean> = {
      [amountKey(version)]: (amount): boolean => price === undefined || Number(amount) === price,
      network: (name): boolean => network === undefined || chain(name) === chain(network),
      payTo: (to): boolean => pay_to === undefined || sameAddress(to, pay_to),
    };
    const wrong = offers.flatMap((offer) =>
      Object.entries(isOwners)
        .filter(([key, agrees]) => !agrees(asText(offer[key])))
        .map(([key]) => `${key} ${wall.bench.cite(asText(offer[key]))}`),
    );
    if (wrong.length > 0)
      return fail(
        `It offers what the owner did not name: ${wrong.slice(0, MOST_NAMED).join(", ")}.`,
        reply,
      );
    return pass("Every offer has the owner's terms.", reply);
  },
};

export const OFFER_CHECKS = [status, form, ownTerms];
