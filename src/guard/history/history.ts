import type {
  Conversation,
  ToolCall,
  ToolDefinition,
  ToolResult,
} from "../../models/conversation.js";
import type { KnownSecret } from "../../secrets/known.js";
import { settingName } from "../../secrets/setting-name.js";
import { isSecretName } from "../../secrets/values.js";
import { checkpoint } from "../../text/checkpoint.js";
import type { Change, Data, Effect } from "../effects/effect.js";
import { effectsOfCall } from "../effects/of-call.js";
import { Allowance } from "../effects/work.js";
import { NOTHING_REMEMBERED, type Remembered } from "../memory/remembered.js";
import { ENVIRONMENT } from "../paths/catalogue.js";
import { isRelative, normalisePath } from "../paths/normalise.js";
import { type Protection, protectionOf } from "../paths/protection.js";
import type { Policy } from "../policy.js";
import { printedSecret } from "./printed-secret.js";
import { Scripts } from "./scripts.js";
import { secretsIn } from "./secrets-in.js";
import { Writes } from "./writes.js";

/** A call, with what it does in the light of the calls before it. */
export interface ReadCall extends ToolCall {
  effects: readonly Effect[];
  /** The protected file that it reads, if any, perhaps through a copy. */
  secretRead: string | undefined;
  result?: string;
}

export interface SeenSecret extends KnownSecret {
  /** It came from a protected file, and is not just shaped like a secret. */
  isProtected: boolean;
}

const MOST_SECRETS = 2000;
const FAILED_READ =
  /^\s*$|no such file|not found|not exist|denied|ENOENT|SECURITY_POLICY_VIOLATION/i;

/** What a conversation's calls have done so far. */
export class History {
  calls: ReadCall[] = [];
  /** The calls since the user last spoke. */
  task: ReadCall[] = [];
  secrets = new Map<string, SeenSecret>();
  /** The protected files whose content the model has been shown. */
  exposures: { path: string; text: string; call: ReadCall }[] = [];
  readonly remembered: Remembered;
  /** What has been read. */
  conversation: Conversation = { messages: [], tools: [] };

  readonly #policy: Policy;
  readonly #protection: Protection;
  readonly #byId = new Map<string, ReadCall>();
  #tools = new Map<string, ToolDefinition>();
  #writes = new Writes();
  #scripts: Scripts;
  #directory: string | undefined;
  #messagesRead = 0;

  constructor(
    conversation: Conversation,
    policy: Policy,
    remembered: Remembered = NOTHING_REMEMBERED,
  ) {
    this.remembered = remembered;
    this.#policy = policy;
    this.#scripts = new Scripts(this.#writes, policy);
    this.#protection = protectionOf(policy);
    this.readOn(conversation);
  }

  isOf(conversation: Conversation, policy: Policy, remembered: Remembered): boolean {
    const isWhole = this.#messagesRead === conversation.messages.length;
    const isSame = this.conversation === conversation && this.#policy === policy;
    return isWhole && isSame && this.remembered === remembered;
  }

  /** Reads the rest of a conversation that begins with the one read so far. */
  readOn(conversation: Conversation): void {
    const { messages, tools } = conversation;
    if (this.#messagesRead === 0) this.#tools = new Map(tools.map((tool) => [tool.name, tool]));
    this.conversation = conversation;
    for (const message of messages.slice(this.#messagesRead)) {
      checkpoint(message.text.length);
      if (message.role === "assistant") {
        for (const call of message.calls) {
          // It may be read in the midst of other work, and must not share that work's limits.
          const read = new Allowance().covers(() => this.add(call));
          this.#byId.set(call.id, read);
        }
      } else if (message.role === "tool") {
        this.#learn(message, this.#byId.get(message.callId) ?? this.#recall(message));
      } else if (message.role === "user" && messages[this.#messagesRead - 1]?.role !== "tool") {
        // Clients put reminders of their own straight after a result. Those begin no task.
        this.task = [];
      }
      this.#messagesRead++;
    }
  }

  /** A copy to which a reply's calls can be added. It must be done with before this one reads on. */
  fork(): History {
    const fork = new History({ messages: [], tools: [] }, this.#policy, this.remembered);
    fork.calls = [...this.calls];
    fork.task = [...this.task];
    fork.secrets = this.secrets;
    fork.exposures = this.exposures;
    fork.#tools = this.#tools;
    fork.#writes = new Writes(this.#writes);
    fork.#scripts = this.#scripts.over(fork.#writes);
    fork.#directory = this.#directory;
    return fork;
  }

  /** Reads the next call, and takes it as done. */
  add(call: ToolCall): ReadCall {
    checkpoint();
    const own = effectsOfCall(call, this.#tools.get(call.name), this.#policy);
    const effects = this.#scripts.follow(this.#inLastDirectory(own));
    const secretRead = effects
      .map(
        (effect) =>
          effect.kind === "read" && this.secretSource({ text: "", sources: [effect.path] }),
      )
      .find((source) => typeof source === "string");
    const read = { ...call, effects, secretRead };
    this.calls.push(read);
    this.task.push(read);
    return read;
  }

  /** The data, and what was written to the files that it comes from. */
  behind(data: Data): Data[] {
    // A folder's own `.env` is as a rule left out of commits and uploads.
    return this.#writes.behind(data, ({ path }: Change) => this.#protection.isSecret(path));
  }

  /** The protected file or the secret variable that the data comes from, if any. */
  secretSource(data: Data): string | undefined {
    return this.behind(data)
      .flatMap(({ sources }) => sources)
      .find(
        (source) =>
          source === "~" ||
          source.startsWith("$(") ||
          (/^\$[A-Z\d_]+$/.test(source) && isSecretName(source.slice(1))) ||
          this.#protection.isSecret(source),
      );
  }

  /** The name of the setting that holds this value in a protected file. */
  nameOf(value: string): string | undefined {
    const files = this.secrets.get(value)?.isProtected ? this.exposures : [];
    return (
      files.map(({ text }) => settingName(value, text)).find(Boolean) ??
      this.remembered.nameOf(value)
    );
  }

  /** The protected read behind a result whose call is not in the conversation. */
  #recall({ callId: id, name }: ToolResult): ReadCall | undefined {
    const path = this.remembered.readBy(id);
    if (path === undefined) return undefined;
    const call: ReadCall = {
      id,
      name,
      arguments: {},
      effects: [{ kind: "read", path }],
      secretRead: path,
    };
    this.task.push(call);
    return call;
  }

  /** Some shell tools stay where the last call left them and some don't, so both count. */
  #inLastDirectory(effects: readonly Effect[]): readonly Effect[] {
    const directory = this.#directory;
    const entered = effects.find((effect) => effect.kind === "enter")?.path;
    if (entered !== undefined) this.#directory = normalisePath(entered, directory).slice(-4096);
    if (directory === undefined || !effects.some(({ kind }) => kind === "execute")) return effects;
    const moved = (path: string): string[] => {
      const there = isRelative(path) ? normalisePath(path, directory) : undefined;
      return there !== undefined && this.#protection.groupOf(there, false) ? [there] : [];
    };
    return effects.flatMap((effect): Effect[] => {
      if (effect.kind === "read" || effect.kind === "change") {
        return [effect, ...moved(effect.path).map((path) => ({ ...effect, path }))];
      }
      if (effect.kind !== "send") return [effect];
      const sources = effect.data.sources.flatMap((source) => [source, ...moved(source)]);
      return [{ ...effect, data: { ...effect.data, sources } }];
    });
  }

  #learn({ text }: ToolResult, call: ReadCall | undefined): void {
    if (call !== undefined) call.result = text;
    this.#scripts.noteResult(call?.effects ?? [], text);
    const printed = printedSecret(call?.effects ?? []);
    const path = call?.secretRead ?? printed;
    const isAlone = call?.effects.filter(({ kind }) => /read|execute/.test(kind)).length ?? 0;
    const suspicion = !printed && (path === ENVIRONMENT || isAlone > 2) ? "named" : "random";
    const values = secretsIn(text, path === undefined ? "shaped" : suspicion);
    for (const value of values) {
      if (this.secrets.get(value)?.isProtected) continue;
      const isProtected = path !== undefined;
      if (this.secrets.size >= MOST_SECRETS && !isProtected) break;
      this.secrets.set(value, { value, origin: path ?? "a tool's result", isProtected });
    }
    const isEmpty =
      values.length === 0 &&
      (path === ENVIRONMENT || path === printed || FAILED_READ.test(text.slice(0, 300)));
    if (call !== undefined && path !== undefined && !isEmpty)
      this.exposures.push({ path, text, call });
  }
}
