import type {
  Conversation,
  ToolCall,
  ToolDefinition,
  ToolResult,
} from "../../models/conversation.js";
import type { KnownSecret } from "../../secrets/known.js";
import { settingName } from "../../secrets/setting-name.js";
import { isSecretName } from "../../secrets/values.js";
import type { Change, Data, Effect } from "../effects/effect.js";
import { effectsOfCall } from "../effects/of-call.js";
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
  readonly calls: ReadCall[] = [];
  /** The calls since the user last spoke. */
  task: ReadCall[] = [];
  readonly secrets = new Map<string, SeenSecret>();
  /** The protected files whose content the model has been shown. */
  readonly exposures: { path: string; text: string; call: ReadCall }[] = [];
  readonly remembered: Remembered;

  readonly #policy: Policy;
  readonly #protection: Protection;
  readonly #tools: Map<string, ToolDefinition>;
  readonly #writes = new Writes();
  readonly #scripts: Scripts;
  #directory: string | undefined;

  constructor(
    { messages, tools }: Conversation,
    policy: Policy,
    remembered: Remembered = NOTHING_REMEMBERED,
  ) {
    this.remembered = remembered;
    this.#policy = policy;
    this.#scripts = new Scripts(this.#writes, policy);
    this.#protection = protectionOf(policy);
    this.#tools = new Map(tools.map((tool) => [tool.name, tool]));
    const calls = new Map<string, ReadCall>();
    for (const [at, message] of messages.entries()) {
      if (message.role === "assistant") {
        for (const call of message.calls) calls.set(call.id, this.add(call));
      } else if (message.role === "tool") {
        this.#learn(message, calls.get(message.callId) ?? this.#recall(message));
      } else if (message.role === "user" && messages[at - 1]?.role !== "tool") {
        // Clients put reminders of their own straight after a result. Those begin no task.
        this.task = [];
      }
    }
  }

  /** Reads the next call, and takes it as done. */
  add(call: ToolCall): ReadCall {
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
