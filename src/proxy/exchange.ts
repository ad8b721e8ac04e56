import type { IncomingMessage, ServerResponse } from "node:http";
import type { Memories } from "../guard/memory/memories.js";
import type { Policy } from "../guard/policy.js";
import type { Conversation } from "../models/conversation.js";
import type { Outcome } from "../record/audit.js";
import { messageOf } from "../text/words.js";
import { TOKEN_HEADER } from "./admission.js";
import type { Decision } from "./audit/entry.js";
import { credentialsOf, scrub } from "./audit/scrub.js";
import { CLIENT_HEADER, clientOf } from "./client-of.js";
import { Failure } from "./failure.js";
import { endToEnd, type Headers } from "./headers.js";
import { Judgement } from "./judgement.js";
import type { AskedRequests } from "./litellm/asked.js";
import type { LivePolicy } from "./live-policy.js";
import type { Judged } from "./recording/recorder.js";
import type { SteadyPrefix } from "./steady-prefix.js";
import type { Threads } from "./threads.js";
import type { Outgoing, Upstream, UpstreamReply } from "./upstream.js";

/** What every request of one running proxy shares. */
export interface Service {
  upstream: Upstream;
  policy: LivePolicy;
  /** Absent when the policy can't change. */
  steady: SteadyPrefix | undefined;
  isDraining: boolean;
  threads: Threads;
  token: string | undefined;
  heartbeatMs: number;
  memoryOf: Memories;
  /** The operator's own credentials, which no entry may hold. */
  credentials: readonly string[];
  asked: AskedRequests;
  /** Adds to the recording, if there is one. It never throws. */
  save(judged: Judged): void;
  record(decision: Decision, target: string): void;
}

/** How long an upstream has to end a body after its last event, so that its connection is kept. */
const LINGER_MS = 1000;

/** One request on its way through. It gives the log exactly one entry. */
export class Exchange {
  readonly target: string;
  readonly policy: Policy;
  /** Aborts when the client has left. */
  readonly signal: AbortSignal;
  /** What is known so far, for the log. */
  readonly facts: Pick<Decision, "route" | "model" | "stream" | "unread_events">;
  judgement: Judgement | undefined;
  /** Whose memory it is judged with. */
  client: string;
  /** The headers that are meant for the guard alone. */
  ownHeaders: readonly string[] = [];
  /** Whether the request has been sent upstream. */
  sent = false;
  /** Set while the guard itself is writing whole frames, so that an error can be the next. */
  frameError: ((failure: Failure) => string) | undefined;
  private reply: UpstreamReply | undefined;
  private recorded = false;

  constructor(
    readonly request: IncomingMessage,
    readonly response: ServerResponse,
    readonly service: Service,
    route: string,
  ) {
    this.target = request.url ?? "";
    this.policy = service.policy.current();
    this.client = clientOf(request);
    this.facts = { route };
    const left = new AbortController();
    this.signal = left.signal;
    response.on("close", () => {
      if (!response.writableFinished) left.abort();
      else if (this.reply?.body.destroyed === false) {
        setTimeout(() => left.abort(), LINGER_MS).unref();
      }
    });
  }

  /** Begins to judge, with the client's own memory. */
  judge(conversation: Conversation): Judgement {
    const memory = this.service.memoryOf(this.client);
    this.judgement = new Judgement(conversation, this.policy, memory, this.signal);
    return this.judgement;
  }

  /** The client's headers as the upstream is to get them, less those named. */
  headers(dropped: readonly string[] = []): Headers {
    const own = ["host", TOKEN_HEADER, CLIENT_HEADER, ...this.ownHeaders];
    return endToEnd(this.request.headers, [...own, ...dropped]);
  }

  async send(headers: Headers, body: Outgoing["body"]): Promise<UpstreamReply> {
    const { target, signal, request } = this;
    this.sent = true;
    const method = request.method ?? "GET";
    this.reply = await this.service.upstream.send({ method, target, headers, body, signal });
    // Whoever reads the body sees its errors. One that is left unread must not end the process.
    this.reply.body.on("error", () => {});
    return this.reply;
  }

  /** Logs the exchange, unless that was done. Call it before the client gets any tool call. */
  record(outcome: Outcome, status?: number, failure?: Failure): void {
    if (this.recorded) return;
    this.recorded = true;
    const decision: Decision = {
      time: new Date().toISOString(),
      ...this.facts,
      mode: this.policy.mode,
      outcome,
      status,
      ...(this.judgement?.account() ?? { checked: {}, findings: [], blocks: [] }),
      error: failure && { code: failure.code, message: failure.message },
    };
    const theirs = credentialsOf(this.target, this.request.headers);
    const credentials = [...this.service.credentials, ...theirs];
    const { judgement, policy, client } = this;
    if (judgement) this.service.save({ judgement, policy, client, credentials });
    try {
      this.service.record(scrub(decision, credentials), this.target);
    } catch (error) {
      const message = `The guard can't write its audit log: ${messageOf(error)}.`;
      throw new Failure(500, "audit_failed", message);
    }
  }
}
