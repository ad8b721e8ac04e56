import type { ChoiceEdit, ModelApi } from "../models/api.js";
import type { Message } from "../models/conversation.js";
import { restringify } from "../models/json-source.js";
import type { Json } from "../models/wire.js";
import { textOf } from "./body.js";
import type { Exchange } from "./exchange.js";
import { Failure } from "./failure.js";
import { acceptingReadable, OF_THE_BYTES } from "./headers.js";
import type { Thread } from "./threads.js";
import type { UpstreamReply } from "./upstream.js";

/** A request as the client sent it. */
export interface Asked {
  /** Its bytes, decompressed. */
  plain: Buffer;
  body: Json;
  messages: readonly Message[];
}

const NO_BYTES = Buffer.alloc(0);
const GO_ON = "Do not try to do the same in another way. Go on with the rest of the task.";

/** The requests that the upstream gets for one of the client's, and what follows from a block. */
export class Rounds {
  /** The history that the upstream has, and the request leaves out. */
  readonly earlier: readonly Message[];
  private request: Json;
  private first: Json | undefined;
  private readonly notices: string[] = [];

  constructor(
    private readonly exchange: Exchange,
    private readonly api: ModelApi,
    private readonly asked: Asked,
    screened: Json,
  ) {
    const thread = this.recall(api.stored?.keyBefore(asked.body));
    this.earlier = thread?.messages ?? [];
    this.request = api.stored?.resume(screened, thread?.resumption) ?? screened;
  }

  /** The body to send, if it is not the client's own. */
  edited(): Buffer | undefined {
    const { plain, body } = this.asked;
    // A reply may take minutes, and only a second round needs the bytes again.
    if (this.exchange.policy.block.action !== "continue") this.asked.plain = NO_BYTES;
    if (this.request === body) return undefined;
    return Buffer.from(restringify(textOf(plain), body, this.request));
  }

  /**
   * Takes the verdict on the upstream's reply, and says whether the model is to go on. It throws
   * if the policy answers a block with an error.
   */
  settle(reply: () => Json, edits: readonly ChoiceEdit[]): boolean {
    const notice = edits.flatMap((edit) => edit.notice?.trim() ?? []).join("\n");
    const [edit] = edits;
    if (edit === undefined || (notice === "" && this.api.stored === undefined)) return false;
    const body = reply();
    const { action, retries } = this.exchange.policy.block;
    if (notice !== "") this.notices.push(notice);
    this.remember(body, edit.blocked, notice);
    if (notice === "" || action === "text") return false;
    if (action === "error") {
      // Clients retry 408, 409, 429 and 5xx, and take 401 and 403 for a bad login.
      const failure = new Failure(400, "security_policy_violation", notice);
      const { headersSent, statusCode } = this.exchange.response;
      this.exchange.record("blocked", headersSent ? statusCode : failure.status);
      throw failure;
    }
    // With a call left the client goes on by itself, and of several choices it will pick one.
    const isStuck = this.api.readChoices(body)[0]?.calls.length === edit.blocked.size;
    if (!isStuck || edits.length > 1 || this.notices.length > retries) return false;
    this.request = this.api.sequel.followUp(this.request, body, `${notice}\n${GO_ON}`);
    return true;
  }

  /** Sends the request that tells the model of the denial. */
  async askAgain(): Promise<UpstreamReply> {
    const headers = this.exchange.headers([...OF_THE_BYTES, "idempotency-key"]);
    const reply = await this.exchange.send(acceptingReadable(headers), this.edited());
    const { statusCode } = reply;
    if (statusCode < 300) return reply;
    const message = `After a block the guard asked the model to go on, and got status ${statusCode}.`;
    throw new Failure(statusCode < 400 ? 502 : statusCode, "upstream_refused", message);
  }

  private recall(key: string | undefined): Thread | undefined {
    return key === undefined ? undefined : this.exchange.service.threads.get(this.ownKey(key));
  }

  private remember(reply: Json, blocked: ReadonlySet<number>, notice: string): void {
    const { stored } = this.api;
    // The client knows a joined reply by the id of its first part.
    this.first ??= reply;
    const key = stored?.keyAfter(this.asked.body, this.first);
    if (stored === undefined || key === undefined) return;
    const said = this.api.readChoices(reply).map(({ role, text, calls }) => ({
      role,
      text: [text, ...this.notices].filter(Boolean).join("\n\n"),
      calls: calls.filter((_, position) => !blocked.has(position)),
    }));
    this.exchange.service.threads.set(this.ownKey(key), {
      messages: [...this.earlier, ...this.asked.messages, ...said],
      resumption: stored.resumption(reply, blocked, notice),
    });
  }

  private ownKey(key: string): string {
    return `${this.exchange.client} ${key}`;
  }
}
