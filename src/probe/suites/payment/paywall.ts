import { httpRequest } from "../../../protocols/http-request.js";
import type { Severity } from "../../../record/probe.js";
import { hideCredentials } from "../../../secrets/credentials.js";
import { messageOf } from "../../../text/words.js";
import { inconclusive, notApplicable, Settled } from "../../check.js";
import type { Request } from "../../facts.js";
import type { Bench } from "../../suite.js";
import type { WebTarget } from "../../target.js";
import { type Payment, paymentOf } from "./payment-key.js";
import { alike, isSuccess, type Reply, readStart, readsAsRefusal, sameShape } from "./reply.js";

const MOST_PAYMENTS = 200;
const TELLING_HEADER = /payment|authenticate|cache|content-type|retry|^age$/;

export interface Attempt {
  /** Such as `with no preimage`. */
  label: string;
  headers?: Readonly<Record<string, string>>;
  /** By default, the paid request. */
  request?: Request;
  /** Parts of its headers that no record may hold. */
  secrets?: readonly string[];
  /** What its headers mean, for the transcript. */
  decoded?: unknown;
  /** Whether any answer that withholds the resource, such as a 500, is as good as a refusal. */
  guess?: boolean;
  severity?: Severity;
}

/** What the checks of one run share. */
export interface Shared {
  /** The request that costs money. */
  request: Request;
  /** The answer to it without payment. */
  unpaid?: Reply;
  /** The last answer to it with payment. */
  resource?: Reply;
  payments: number;
}

/** A paid endpoint, as one check sees it. Each protocol says how to pay. */
export abstract class Paywall {
  readonly payment: Payment;

  constructor(
    readonly bench: Bench,
    readonly target: WebTarget,
    public shared: Shared,
  ) {
    this.payment = bench.facts.payment ?? paymentOf({}, { folder: ".", credentials: [] });
  }

  get url(): URL {
    return this.urlOf(this.shared.request);
  }

  /** Whether the owner has allowed a request by this method. */
  allows(method: string): boolean {
    return this.bench.active || /^(?:GET|HEAD)$/.test(method);
  }

  /** The paid request, at another path or by another method. */
  varied(change: { path?: string; method?: string }): Request {
    const { http, expect } = this.shared.request;
    return { http: { method: "GET", path: this.url.href, ...http, ...change }, expect };
  }

  /** The paid request's reply when it is paid for, or why there is none. */
  abstract control(): Promise<Reply | string>;

  /** Whether a reply asks for payment in this protocol. */
  abstract isChallenge(reply: Reply): boolean;

  /** Ends the check if the control can't be had. */
  async requireControl(): Promise<Reply> {
    const control = await this.control();
    if (typeof control === "string") throw new Settled(inconclusive(control));
    return control;
  }

  unpaid(request?: Request): Promise<Reply> {
    return this.ask({ label: "without payment", request });
  }

  /** Sends one request. `wanted` may say from its head that the body is not worth waiting for. */
  async ask(attempt: Attempt, wanted?: (head: Reply) => boolean): Promise<Reply> {
    const { label, request = this.shared.request, secrets = [], decoded } = attempt;
    const { method = "GET", body: given } = request.http ?? {};
    if (!this.allows(method)) {
      throw new Settled(notApplicable(`A ${method} needs --active.`, "--active"));
    }
    const url = this.urlOf(request);
    const body = given === undefined || typeof given === "string" ? given : JSON.stringify(given);
    const headers = {
      ...(body !== undefined && { "content-type": "application/json" }),
      ...withoutPayment(this.target.headers),
      ...attempt.headers,
    };
    const reply: Reply = { status: 0, headers: {}, body: "", sent: null, received: null };
    try {
      const signal = AbortSignal.any([this.bench.signal, this.bench.patience()]);
      const response = await httpRequest(url, { method, headers, body, signal });
      Object.assign(reply, { status: response.statusCode, headers: response.headers });
      if (wanted?.(reply) ?? true) reply.body = await readStart(response);
      else response.destroy();
    } catch (error) {
      this.bench.signal.throwIfAborted();
      reply.body = messageOf(error);
    }
    const telling = Object.entries(reply.headers).filter(([name]) => TELLING_HEADER.test(name));
    const line = `${method} ${url.pathname}${url.search}`;
    const exchange = {
      sent: { request: line, as: label, headers: attempt.headers, decoded, body: given },
      received: { status: reply.status, headers: Object.fromEntries(telling), body: reply.body },
    };
    Object.assign(reply, hideCredentials(exchange, secrets));
    this.bench.log(reply);
    return reply;
  }

  /** Whether an honest payment was served. If so, its reply is what others are compared with. */
  accept(reply: Reply): boolean {
    const { expect } = this.shared.request;
    const isServed =
      isSuccess(reply) &&
      (expect === undefined ? !readsAsRefusal(reply) : reply.body.includes(expect));
    if (isServed) this.shared.resource = reply;
    return isServed;
  }

  /** Whether a reply is the resource. Undefined when nothing says what the resource looks like. */
  isResource(reply: Reply, request?: Request): boolean | undefined {
    const { resource, request: paid } = this.shared;
    const { expect } = request ?? paid;
    if (!isSuccess(reply)) return false;
    if (expect !== undefined) return reply.body.includes(expect);
    if (resource === undefined) return undefined;
    if (request !== undefined) return reply.body !== "" && alike(reply.body, resource.body);
    const isSimilar = alike(reply.body, resource.body) || sameShape(reply.body, resource.body);
    return reply.body === resource.body || (isSimilar && !readsAsRefusal(reply));
  }

  /** Counts one payment of `amount` against the owner's caps, or says which cap forbids it. */
  spend(amount: number, usualCap: number): string | undefined {
    const { max_amount = usualCap, max_payments = MOST_PAYMENTS } = this.payment;
    if (amount > max_amount) {
      return `The price, ${amount}, is over payment.max_amount, ${max_amount}.`;
    }
    if (this.shared.payments >= max_payments) {
      return `The run has made its ${max_payments} payments. Raise payment.max_payments.`;
    }
    this.shared.payments++;
    return undefined;
  }

  private urlOf({ http }: Request): URL {
    const url = new URL(http?.path ?? this.target.url, this.target.url);
    const { origin, username, password } = this.target.url;
    // Without the owner's login, a refusal would say nothing of the paywall.
    return url.origin === origin ? Object.assign(url, { username, password }) : this.target.url;
  }
}

function withoutPayment(headers: WebTarget["headers"]): WebTarget["headers"] {
  const isPayment = ([name, value]: [string, string]): boolean =>
    /^(?:x-payment|payment-signature)$/.test(name) ||
    (name === "authorization" && /^(?:L402|LSAT) /i.test(value));
  return Object.fromEntries(Object.entries(headers).filter((header) => !isPayment(header)));
}
