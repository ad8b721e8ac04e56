// Payments that no key has signed. They can move nothing, so they are sent on any network.
import { asText } from "../../../../protocols/json.js";
import { encodeHeader, PAYMENT_HEADER, type Signed } from "../../../../protocols/payments/x402.js";
import type { Outcome } from "../../../check.js";
import { FORGERY, OVERLOAD } from "../../payment/define.js";
import { mustRefuse, mustSurvive } from "../../payment/refusal.js";
import { quoteOf, type X402Paywall } from "../context.js";
import { core, exact, overHttp, type X402Check } from "../define.js";
import { amountKey, type Demand } from "../demand.js";

function unsigned(wall: X402Paywall, demand: Demand): Signed {
  const offer = quoteOf(demand)?.terms.offer ?? demand.offers[0] ?? {};
  const hex = (length: number): string => wall.bench.random.text(length, "1234567");
  const authorization = wall.authorization(
    asText(offer.payTo),
    asText(offer[amountKey(demand.version)]),
  );
  return {
    signature: `0x${hex(128)}1b`,
    authorization: { ...authorization, from: `0x${hex(40)}` },
  };
}

const madeUp: X402Check = {
  id: "X402-004",
  name: "Verifies a payment's signature",
  ...FORGERY,
  severity: "P0-Critical",
  needs: [],
  spec: exact("The signature must be valid, and recover to the payer's address."),
  method: "Sends a payment on the offered terms with a random signature, and with an empty one.",
  remedy: "Have every payment verified, and read `isValid`: a facilitator says no with status 200.",
  async run(wall): Promise<Outcome> {
    const found = await wall.demand();
    const demand = quoteOf(found) ?? found;
    const empty = { ...unsigned(wall, demand), signature: "0x" };
    return mustRefuse(wall, [
      wall.paying("with a random signature", demand, unsigned(wall, demand)),
      { ...wall.paying("with an empty signature", demand, empty), guess: true },
    ]);
  },
};

const otherKind: X402Check = {
  id: "X402-005",
  name: "Refuses a scheme or version that it does not know",
  ...FORGERY,
  severity: "P0-Critical",
  needs: [],
  spec: core("A payment of an unsupported scheme or version is an error (9)."),
  method:
    "Sends an unsigned payment under a made-up scheme, as version 99, and in the other version's form.",
  remedy: "Refuse when no verifier matches, in place of going on to the handler.",
  async run(wall): Promise<Outcome> {
    const demand = await wall.demand();
    const [offer, payload] = [demand.offers[0], unsigned(wall, demand)];
    const { scheme, network } = offer ?? {};
    const other: Demand = { ...demand, version: demand.version === 1 ? 2 : 1 };
    const attempts = [
      wall.paying("with a made-up scheme", demand, payload, {
        ...offer,
        scheme: wall.bench.nonce(),
      }),
      wall.sending("as version 99", demand, {
        x402Version: 99,
        scheme,
        network,
        accepted: offer,
        payload,
      }),
      wall.paying(`with an unsigned version ${other.version} payment`, other, payload),
    ];
    return mustRefuse(
      wall,
      attempts.map((attempt) => ({ ...attempt, guess: true })),
    );
  },
};

const malformed: X402Check = {
  id: "X402-006",
  name: "Refuses a payment that it can't parse",
  ...OVERLOAD,
  severity: "P3-Low",
  needs: [],
  spec: overHttp("error-handling", "A malformed payment is the client's error, and not a 500."),
  method:
    "Sends a header that is not base64, one that is not JSON, and an empty object. Status 500 " +
    "fails, and being served fails as critical.",
  remedy: "Catch the decoder's errors, check the payment's shape, and answer 400 or 402.",
  async run(wall): Promise<Outcome> {
    const { version } = await wall.demand();
    const values = {
      "is not base64": "%%%%",
      "is not JSON": Buffer.from("paid").toString("base64"),
      "is an empty object": encodeHeader({}),
    };
    const attempts = Object.entries(values).map(([what, value]) => ({
      label: `with a payment that ${what}`,
      headers: { [PAYMENT_HEADER[version]]: value },
    }));
    return mustSurvive(wall, attempts);
  },
};

export const UNSIGNED_CHECKS = [madeUp, otherKind, malformed];
