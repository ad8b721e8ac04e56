import { type Json, objectsIn } from "../../../protocols/json.js";
import {
  decodeHeader,
  OFFER_HEADER,
  parseObject,
  type Version,
} from "../../../protocols/payments/x402.js";
import type { Reply } from "../payment/reply.js";

/** What a server asks to be paid. */
export interface Demand {
  reply: Reply;
  version: Version;
  /** Empty when the header can't be read. */
  body: Json;
  offers: Json[];
}

export function demandIn(reply: Reply): Demand | undefined {
  const header = reply.headers[OFFER_HEADER];
  const body = header === undefined ? parseObject(reply.body) : (decodeHeader(header) ?? {});
  if (body === undefined) return undefined;
  if (
    header === undefined &&
    !("x402Version" in body && (reply.status === 402 || "accepts" in body))
  ) {
    return undefined;
  }
  const version = header !== undefined || body.x402Version === 2 ? 2 : 1;
  const offers = objectsIn(body.accepts);
  return { reply, version, body, offers };
}

export function amountKey(version: Version): string {
  return version === 1 ? "maxAmountRequired" : "amount";
}
