import { randomBytes } from "node:crypto";
import { asNumber, fieldsOf, type Json } from "../../../protocols/json.js";
import { newKey } from "../../../protocols/payments/crypto.js";
import {
  type Authorization,
  addressOf,
  type Domain,
  signAuthorization,
} from "../../../protocols/payments/eip3009.js";
import type { Entry, Fault } from "../../../protocols/payments/stand-in/facilitator.js";
import {
  decodeHeader,
  encodeHeader,
  PAYMENT_HEADER,
  paymentFor,
  type Signed,
  type Terms,
  termsOf,
  testChainOf,
} from "../../../protocols/payments/x402.js";
import { isObject } from "../../../text/json.js";
import { messageOf } from "../../../text/words.js";
import { inconclusive, notApplicable, type Outcome, Settled } from "../../check.js";
import type { Request } from "../../facts.js";
import type { Bench } from "../../suite.js";
import type { WebTarget } from "../../target.js";
import { postJson } from "../payment/payment-key.js";
import { type Attempt, Paywall, type Shared } from "../payment/paywall.js";
import { type Tried, tryEach, verdictOn } from "../payment/refusal.js";
import { gist, type Reply } from "../payment/reply.js";
import { type Demand, demandIn } from "./demand.js";

/** One USDC, which has six decimals. */
const MOST_UNITS = 1_000_000;
const CLOCK_SKEW_S = 600;
const LONGEST_WINDOW_S = 3600;
export const NOT_FOR_TESTS =
  "It offers no `exact` EIP-3009 payment on a known test network, and Assay signs no other.";

/** A demand, with the cheapest of its offers that Assay may sign. */
export interface Quote extends Demand {
  terms: Terms;
}

interface Paid extends Tried {
  quote: Quote;
  signed: Signed;
}

/** What the checks of one run share. */
export interface Purse {
  key?: Buffer;
  address?: string;
  /** The one use of the payment that the user gave. */
  given?: Promise<Tried>;
}

export function quoteOf(demand: Demand | undefined): Quote | undefined {
  const all = demand?.offers.flatMap((offer) => termsOf(offer) ?? []) ?? [];
  const [terms] = all.sort((a, b) => Number(a.amount - b.amount));
  return demand && terms && { ...demand, terms };
}

function newNonce(): string {
  // Not from the seed: a second run would then be a replay of the first.
  return `0x${randomBytes(32).toString("hex")}`;
}

export class X402Paywall extends Paywall {
  constructor(
    bench: Bench,
    target: WebTarget,
    shared: Shared,
    private readonly purse: Purse,
  ) {
    super(bench, target, shared);
  }

  /** The owner's key, or one that is made for this run and holds nothing. */
  get key(): Buffer {
    const { private_key: own } = this.payment;
    this.purse.key ??= own === undefined ? newKey() : Buffer.from(own, "hex");
    return this.purse.key;
  }

  get payer(): string {
    this.purse.address ??= addressOf(this.key);
    return this.purse.address;
  }

  override isChallenge(reply: Reply): boolean {
    return demandIn(reply) !== undefined;
  }

  /** A new demand. The check ends if it has no offer. */
  async demand(request?: Request): Promise<Demand> {
    const reply = await this.unpaid(request);
    const demand = demandIn(reply);
    if (demand?.offers.length) return demand;
    throw new Settled(
      inconclusive(`A request without payment got ${gist(reply)}, and no offer.`, reply),
    );
  }

  async quote(request?: Request): Promise<Quote> {
    const quote = quoteOf(await this.demand(request));
    if (quote === undefined) throw new Settled(notApplicable(NOT_FOR_TESTS));
    return quote;
  }

  /** An honest authorisation of `value` to `to`, not yet signed. */
  authorization(to: string, value: string, timeoutS = 60): Authorization {
    const now = Math.floor(Date.now() / 1000);
    const validBefore = String(now + Math.ceil(Math.min(timeoutS, LONGEST_WINDOW_S)));
    return {
      from: this.payer,
      to,
      value,
      validAfter: String(now - CLOCK_SKEW_S),
      validBefore,
      nonce: newNonce(),
    };
  }

  /** Signs for the terms, with any changes. Each signature counts as a payment, since it may be settled. */
  sign(
    { terms }: Quote,
    change: Partial<Authorization> = {},
    domain: Partial<Domain> = {},
  ): Signed {
    const honest = this.authorization(terms.payTo, String(terms.amount), terms.timeoutS);
    const authorization = { ...honest, ...change };
    const forbidden = this.spend(Number(authorization.value), MOST_UNITS);
    if (forbidden !== undefined) throw new Settled(inconclusive(forbidden));
    const signature = signAuthorization(authorization, { ...terms.domain, ...domain }, this.key);
    return { signature, authorization };
  }

  /** An attempt with a payment for `offer`, which need not be one that the server made. */
  paying(label: string, demand: Demand | Quote, signed: Signed, offer?: Json): Attempt {
    const chosen = offer ?? ("terms" in demand ? demand.terms.offer : (demand.offers[0] ?? {}));
    return this.sending(label, demand, paymentFor(demand.version, demand.body, chosen, signed));
  }

  /** The transcript shows the payment without its signature, which could still be settled. */
  sending(
    label: string,
    { version }: Demand,
    payment: Json,
    header = encodeHeader(payment),
  ): Attempt {
    const { signature } = fieldsOf(payment.payload);
    const secrets = [header, ...(typeof signature === "string" ? [signature] : [])];
    return { label, headers: { [PAYMENT_HEADER[version]]: header }, secrets, decoded: payment };
  }

  /** Makes an honest payment from Assay's own key. */
  async pay(): Promise<Paid> {
    const quote = await this.quote();
    const signed = this.sign(quote);
    const attempt = this.paying("with an honest payment", quote, signed);
    return { quote, signed, attempt, reply: await this.ask(attempt) };
  }

  /** The same, but the check ends unless it is served. */
  async paid(): Promise<Paid> {
    const paid = await this.pay();
    if (this.accept(paid.reply)) return paid;
    throw new Settled(inconclusive(unserved(paid.reply), paid.reply));
  }

  override async control(): Promise<Reply | string> {
    if (!this.bench.active) return "A payment needs --active.";
    const own = await this.ownControl();
    return typeof own === "string" ? ((await this.givenPayment())?.reply ?? own) : own;
  }

  /** The verdict on signed attempts. Only the same key is their control: another may have more funds. */
  async mustRefuseSigned(attempts: readonly Attempt[]): Promise<Outcome> {
    const tried = await tryEach(this, attempts);
    return verdictOn(this, tried, await this.ownControl());
  }

  /** The user's payment, if it is for a test network and was served. It is spent once in a run. */
  async givenPayment(): Promise<Tried | undefined> {
    const name = Object.values(PAYMENT_HEADER).find((one) => one in this.target.headers);
    const header = this.target.headers[name ?? ""] ?? "";
    const payment = decodeHeader(header) ?? {};
    const { network } = isObject(payment.accepted) ? payment.accepted : payment;
    if (name === undefined || testChainOf(network) === undefined) return undefined;
    const attempt = { label: "with the payment that was given", headers: { [name]: header } };
    this.purse.given ??= this.ask(attempt).then((reply) => ({ attempt, reply }));
    const given = await this.purse.given;
    return this.accept(given.reply) ? given : undefined;
  }

  /** What the stand-in facilitator knows of a nonce. With a `fault`, it will act that out for it. */
  async ledger(nonce: string, fault?: Fault): Promise<Pick<Entry, "asked" | "settled">> {
    const url = `${this.payment.facilitator?.replace(/\/$/, "")}/ledger`;
    const exchange = await postJson(url, { nonce, fault }, this.bench.signal).catch((error) => {
      throw new Error(
        `payment.facilitator is not a running \`assay stand-in\`: ${messageOf(error)}`,
      );
    });
    this.bench.log(exchange);
    const { asked, settled } = fieldsOf(exchange.received);
    return { asked: asNumber(asked) || 0, settled: settled === true };
  }

  private async ownControl(): Promise<Reply | string> {
    try {
      return (await this.paid()).reply;
    } catch (error) {
      if (error instanceof Settled) return error.message;
      throw error;
    }
  }
}

export function unserved(reply: Reply): string {
  return `An honest payment got ${gist(reply)}. Give a funded test key as \`payment.private_key\`, or point the server at \`assay stand-in\`.`;
}
