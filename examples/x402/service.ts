import type { RequestListener } from "node:http";
import type { Json } from "../../src/protocols/json.js";
import {
  decodeHeader,
  encodeHeader,
  OFFER_HEADER,
  PAYMENT_HEADER,
  RECEIPT_HEADER,
  type Signed,
  type Version,
} from "../../src/protocols/payments/x402.js";
import { type Answer, GOODS, type Good, shop, slowStore } from "../paywall/shop.js";
import type { Flaw } from "./flaws.js";
import { ASSET, EXTRA, NETWORK, PAY_TO } from "./terms.js";

interface Payment extends Json {
  accepted?: Json;
  payload?: Partial<Signed>;
}

/** The facilitator's objections that a server with a flaw would not have raised. */
const OVERLOOKED: Partial<Record<Flaw, RegExp>> = {
  "signature ignored": /_signature$/,
  "any signer": /_signature$/,
  "unknown scheme let through": /scheme$/,
  "end ignored": /valid_before$/,
  "start ignored": /valid_after$/,
  "spent by header": /transaction_state$/,
  "open in an outage": /^down$/,
};

/** An x402 paywall of either version that is sound but for its one `flaw`. */
export function x402Service(version: Version, facilitator: string, flaw?: Flaw): RequestListener {
  const amountKey = version === 1 ? "maxAmountRequired" : "amount";
  const seen = new Set<unknown>();
  const store = slowStore();

  function offerFor({ price }: Good, url: string): Json {
    return {
      scheme: "exact",
      network: NETWORK[version],
      [amountKey]: flaw === "amount in dollars" ? "$0.01" : String(price),
      asset: ASSET,
      payTo: flaw === "sample recipient" ? `0x${"0".repeat(40)}` : PAY_TO,
      maxTimeoutSeconds: 300,
      extra: EXTRA,
      ...(version === 1 && {
        resource: url,
        description: "A report",
        mimeType: "application/json",
      }),
    };
  }

  function demand(offer: Json, url: string, error: string): Answer {
    const status = flaw === "offer as 401" ? 401 : 402;
    const body = { x402Version: version, error, accepts: [offer] };
    if (version === 1) return { status, body };
    return { status, headers: { [OFFER_HEADER]: encodeHeader({ ...body, resource: { url } }) } };
  }

  function requirementsFor(offer: Json, payment: Payment): Json {
    const { value, to } = payment.payload?.authorization ?? {};
    const isPrice = Object.values(GOODS).some(({ price }) => String(price) === value);
    const taken: Partial<Record<Flaw, Json>> = {
      "amount from payment": { [amountKey]: value },
      "recipient from payment": { payTo: to },
      "asset from payment": { asset: payment.accepted?.asset },
      "network from payment": { network: (payment.accepted ?? payment).network },
      "offer from payment": payment.accepted,
      "any route's price": isPrice ? { [amountKey]: value } : {},
    };
    return { ...offer, ...(flaw && taken[flaw]) };
  }

  async function call(
    step: string,
    paymentPayload: Json,
    paymentRequirements: Json,
  ): Promise<Json> {
    const body = JSON.stringify({ x402Version: version, paymentPayload, paymentRequirements });
    const response = await fetch(`${facilitator}/${step}`, { method: "POST", body });
    return response.status >= 500 ? { invalidReason: "down" } : ((await response.json()) as Json);
  }

  return shop(async ({ headers, url: path }, good): Promise<Answer> => {
    const url = `http://${headers.host}${path}`;
    const offer = offerFor(good, url);
    const header = headers[PAYMENT_HEADER[version]];
    if (header === undefined) return demand(offer, url, "A payment is required");
    const payment: Payment | undefined = decodeHeader(header);
    if (payment === undefined) return { status: flaw === "decoder throws" ? 500 : 400 };
    if (seen.has(header) && flaw === "payments remembered as good") return { status: 200 };
    if (seen.has(header) && flaw === "spent by header") return demand(offer, url, "It is spent");

    const requirements = requirementsFor(offer, payment);
    const { isValid, invalidReason } = await call("verify", payment, requirements);
    if (isValid !== true) {
      const reason = String(invalidReason);
      return flaw && OVERLOOKED[flaw]?.test(reason) ? { status: 200 } : demand(offer, url, reason);
    }
    if (flaw === "never settled") return { status: 200 };
    if (flaw === "served before settling") await store();
    const receipt = await call("settle", payment, requirements);
    const isHeeded = flaw !== "served before settling" && flaw !== "settlement's answer ignored";
    if (receipt.success !== true && isHeeded) return demand(offer, url, "Settlement failed");
    seen.add(header);
    const shown = encodeHeader(flaw === "empty receipt" ? {} : receipt);
    return { status: 200, headers: { [RECEIPT_HEADER[version]]: shown } };
  }, flaw);
}
