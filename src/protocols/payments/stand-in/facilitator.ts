import { z } from "zod";
import { sha256 } from "../../../text/digest.js";
import { authorizationSchema, sameAddress, signerOf } from "../eip3009.js";
import { networkName, TEST_CHAINS, termsOf } from "../x402.js";
import { type Answer, type Route, remember, route } from "./route.js";

const FAULTS = ["no-funds", "settlement-fails", "outage"] as const;
export type Fault = (typeof FAULTS)[number];

/** What has become of one nonce. */
export interface Entry {
  /** How often a server asked about it. */
  asked: number;
  settled: boolean;
  fault?: Fault;
}

const choice = { scheme: z.string().optional(), network: z.string().optional() };
const requestSchema = z.object({
  paymentRequirements: z.unknown(),
  paymentPayload: z.object({
    x402Version: z.number(),
    ...choice,
    accepted: z.object(choice).optional(),
    payload: z.object({ signature: z.string(), authorization: authorizationSchema }),
  }),
});
type Request = z.infer<typeof requestSchema>;

const nonce = authorizationSchema.shape.nonce;

/** An x402 facilitator with a ledger in place of a chain. Every payer has funds. */
export function facilitatorRoutes(): Record<string, Route> {
  const ledger = new Map<string, Entry>();
  const entryOf = (key: string): Entry =>
    ledger.get(key.toLowerCase()) ??
    remember(ledger, key.toLowerCase(), { asked: 0, settled: false });

  function judge(body: unknown, settling: boolean): Answer {
    const { data } = requestSchema.safeParse(body);
    if (data === undefined) return [400, verdict(settling, "invalid_payload")];
    const { authorization, signature } = data.paymentPayload.payload;
    const entry = entryOf(authorization.nonce);
    entry.asked++;
    if (entry.fault === "outage") return [503, { error: "The facilitator is down." }];
    const reason = faultIn(data) ?? faultOnChain(entry, settling);
    if (settling && reason === undefined) entry.settled = true;
    const answer = { ...verdict(settling, reason), payer: authorization.from };
    if (!settling) return [200, answer];
    const transaction = reason ? "" : `0x${sha256(signature)}`;
    const network = termsOf(data.paymentRequirements)?.network ?? "";
    return [200, { ...answer, transaction, network }];
  }

  const kinds = ([1, 2] as const).flatMap((x402Version) =>
    [...TEST_CHAINS].map((chain) => ({
      x402Version,
      scheme: "exact",
      network: networkName(x402Version, chain),
    })),
  );
  return {
    "GET /supported": (): Answer => [200, { kinds, extensions: [], signers: {} }],
    "POST /verify": (body): Answer => judge(body, false),
    "POST /settle": (body): Answer => judge(body, true),
    "POST /ledger": route(z.object({ nonce, fault: z.enum(FAULTS).optional() }), (asked) => {
      const entry = entryOf(asked.nonce);
      entry.fault ??= asked.fault;
      return [200, entry];
    }),
  };
}

function verdict(settling: boolean, reason: string | undefined): object {
  if (!settling) return { isValid: !reason, invalidReason: reason };
  return { success: !reason, errorReason: reason, transaction: "", network: "" };
}

/** The specification's code for the first thing that is wrong with a payment. */
function faultIn({ paymentPayload: payment, paymentRequirements }: Request): string | undefined {
  const terms = termsOf(paymentRequirements);
  const { scheme, network } = payment.accepted ?? payment;
  const { authorization, signature } = payment.payload;
  const now = Date.now() / 1000;
  const exact = "invalid_exact_evm_payload";
  if (![1, 2].includes(payment.x402Version)) return "invalid_x402_version";
  if (terms === undefined) return "invalid_payment_requirements";
  if (scheme !== "exact") return "unsupported_scheme";
  if (network !== terms.network) return "invalid_network";
  if (!sameAddress(authorization.to, terms.payTo)) return `${exact}_recipient_mismatch`;
  if (BigInt(authorization.value) !== terms.amount) return `${exact}_authorization_value_mismatch`;
  if (Number(authorization.validAfter) >= now) return `${exact}_authorization_valid_after`;
  if (Number(authorization.validBefore) <= now) return `${exact}_authorization_valid_before`;
  const signer = signerOf(authorization, terms.domain, signature) ?? "";
  return sameAddress(signer, authorization.from) ? undefined : `${exact}_signature`;
}

function faultOnChain({ settled, fault }: Entry, settling: boolean): string | undefined {
  if (fault === "no-funds") return "insufficient_funds";
  const reverts = settled || (settling && fault === "settlement-fails");
  return reverts ? "invalid_transaction_state" : undefined;
}
