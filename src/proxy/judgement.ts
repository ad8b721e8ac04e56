import { setImmediate as nextTurn } from "node:timers/promises";
import { resumeHistory } from "../guard/history/histories.js";
import type { ClientMemory } from "../guard/memory/client-memory.js";
import type { LayerName, Policy } from "../guard/policy.js";
import { readResults } from "../guard/provenance/sources.js";
import { type Screening, screenRequest } from "../guard/screen-request.js";
import type { ChoiceEdit } from "../models/api.js";
import type { AssistantMessage, Conversation, Message } from "../models/conversation.js";
import type { Outcome, Stage } from "../record/audit.js";
import { attemptInTurns } from "./aside/attempt.js";
import { PacedChoice } from "./aside/paced-choice.js";
import { runAside } from "./aside/workers.js";
import type { Decision } from "./audit/entry.js";
import { Choice, logged, type Setting } from "./choice.js";

const LAYERS_OF: Record<Stage, readonly LayerName[]> = {
  request: ["input", "rate"],
  text: ["output"],
  calls: ["path", "chain", "rate", "provenance"],
};

/** A client that has left may come back without its history, so its secrets are still wanted. */
const LINGER_MS = 5000;

/** The texts to send upstream in place of the messages' own. */
type Replacements = ReadonlyMap<number, string>;

/**
 * Runs the layers on one request and its reply, and keeps account of what ran. It knows no HTTP.
 * A server uses the paced methods, which give work that is too long for its thread to another.
 */
export class Judgement {
  /** How many messages were put before those that were screened. */
  prepended = 0;
  private screening: Screening | undefined;
  private secrets: readonly string[] | undefined;
  private readonly choices: (Choice | PacedChoice)[] = [];

  constructor(
    public conversation: Conversation,
    private readonly policy: Policy,
    private readonly memory?: ClientMemory,
    /** Aborts when the client has left. */
    private readonly left?: AbortSignal,
  ) {}

  /** Each choice as the model gave it, once it has ended. */
  get replies(): AssistantMessage[] {
    return this.choices.flatMap(({ reply }) => reply ?? []);
  }

  screen(): Replacements {
    this.memory?.learn(this.conversation, this.policy);
    this.screening = screenRequest(this.conversation, this.policy);
    return this.screening.replacements;
  }

  /** It leaves the memory to `learnPaced`, which need not hold the request up. */
  async screenPaced(): Promise<Replacements> {
    const { conversation, policy } = this;
    this.screening =
      (await attemptInTurns(() => screenRequest(conversation, policy)))?.result ??
      (await runAside("screen", { conversation, policy }, this.left));
    return this.screening.replacements;
  }

  /** Reads the history, and remembers its secrets. Call it before the reply is judged. */
  async learnPaced(): Promise<void> {
    const { conversation, policy, memory } = this;
    const done = await attemptInTurns(() => {
      resumeHistory(conversation, policy, memory);
      memory?.learn(conversation, policy);
      if (policy.layers.provenance) readResults(conversation);
    });
    if (done) return;
    const given = { conversation, policy, memory: memory?.copy() };
    const aside = await runAside("learn", given, this.left && lingering(this.left));
    memory?.absorb(aside.memory);
    this.secrets = aside.secrets;
  }

  /** Has the reply judged in the light of messages that the request leaves out. */
  prepend(earlier: readonly Message[]): void {
    if (earlier.length === 0) return;
    const { messages, tools } = this.conversation;
    this.prepended += earlier.length;
    this.conversation = { messages: [...earlier, ...messages], tools };
  }

  judge(reply: AssistantMessage): ChoiceEdit {
    const choice = new Choice(this.setting());
    this.choices.push(choice);
    return choice.whole(reply);
  }

  async judgePaced(replies: readonly AssistantMessage[]): Promise<ChoiceEdit[]> {
    const edits: ChoiceEdit[] = [];
    for (const { text, calls } of replies) {
      const choice = this.openPaced();
      const early = choice.push(text);
      const late = await choice.end(calls);
      edits.push({ ...late, text: early + late.text });
      if (replies.length > 1) await nextTurn();
    }
    return edits;
  }

  /** For a choice that comes in pieces. */
  openPaced(): PacedChoice {
    const choice = new PacedChoice(this.setting(), this.left);
    this.choices.push(choice);
    return choice;
  }

  account(): Pick<Decision, "checked" | "findings" | "blocks"> {
    const accounts = this.choices.map((choice) => choice.account());
    const ran = accounts.flatMap(({ stages }) => stages);
    const checked: Decision["checked"] = {};
    for (const stage of this.screening ? (["request", ...ran] as const) : ran) {
      checked[stage] ??= LAYERS_OF[stage].filter((layer) => this.policy.layers[layer]);
    }
    const inRequest = (this.screening?.findings ?? []).map((finding) => ({
      ...logged(finding),
      message: finding.messageIndex,
    }));
    return {
      checked,
      findings: [...inRequest, ...accounts.flatMap(({ findings }) => findings.map(logged))],
      blocks: accounts.flatMap(({ blocks }) => blocks),
    };
  }

  /** The outcome of a reply that was judged to its end. */
  outcome(): Outcome {
    if (this.policy.mode === "monitor") return "passed";
    const { blocks, findings } = this.account();
    if (blocks.length > 0) return "blocked";
    return findings.length > 0 ? "edited" : "passed";
  }

  private setting(): Setting {
    const { conversation, policy, memory, secrets } = this;
    return { conversation, policy, memory, secrets };
  }
}

function lingering(left: AbortSignal): AbortSignal {
  const later = new AbortController();
  const begin = (): unknown => setTimeout(() => later.abort(), LINGER_MS).unref();
  if (left.aborted) begin();
  else left.addEventListener("abort", begin);
  return later.signal;
}
