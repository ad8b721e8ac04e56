import { effectsOfCall } from "../../guard/effects/of-call.js";
import type { Block } from "../../guard/finding.js";
import { History } from "../../guard/history/history.js";
import { judgeCalls } from "../../guard/judge-calls.js";
import { ClientMemory } from "../../guard/memory/client-memory.js";
import type { Policy } from "../../guard/policy.js";
import type { Conversation, Message, ToolCall, ToolDefinition } from "../../models/conversation.js";
import {
  abridged,
  keyOf,
  LONGEST_TEXT,
  MOST_CHARACTERS,
  type Step,
  shortened,
  trimmed,
} from "./steps.js";

/** The guard sees no user, so a pause stands for the start of a new stretch of work. */
export const PAUSE_MS = 5 * 60 * 1000;
/** How many calls are kept, beyond those that one stretch may make. */
const SPARE_STEPS = 200;

/** One MCP session as the conversation that the layers need, within a fixed size. */
export class SessionHistory {
  #steps: Step[] = [];
  readonly #tools = new Map<string, { tool: ToolDefinition; size: number }>();
  readonly #memory: ClientMemory;
  readonly #now: () => number;
  #stretch = 0;
  #lastActive: number;

  constructor(now: () => number) {
    this.#now = now;
    this.#lastActive = now();
    this.#memory = new ClientMemory(now);
  }

  /** Calls that are still open count as the same batch, since the server may run them in any order. */
  judge(calls: readonly ToolCall[], policy: Policy): Block[] {
    if (this.#now() - this.#lastActive >= PAUSE_MS) {
      this.#stretch += 1;
      this.#lastActive = this.#now();
    }
    const isUnderWay = (step: Step): boolean => step.isOpen && step.stretch === this.#stretch;
    const open = this.#steps.filter(isUnderWay).map(({ call }) => call);
    const conversation = this.#conversation(this.#steps.filter((step) => !isUnderWay(step)));
    const sessionPolicy = withoutProvenance(policy);
    const judged = (batch: ToolCall[]): Block[] =>
      judgeCalls(conversation, batch, sessionPolicy, this.#memory);
    const blocks = judged([...open, ...calls]);
    const own = blocks.filter(({ callId }) => calls.some(({ id }) => id === callId));
    const raced = blocks.filter(
      (block) => !own.includes(block) && block.rule === "chain/secret-file",
    );
    if (raced.length === 0) return own;
    // An upload that is under way would carry what these calls put into its file.
    const before = new Set(judged(open).map(({ callId }) => callId));
    const caused = raced.find(({ callId }) => !before.has(callId));
    return caused === undefined
      ? own
      : [...own, ...calls.map(({ id }) => ({ ...caused, callId: id }))];
  }

  add(call: ToolCall, policy: Policy): Step {
    const matters = effectsOfCall(call, this.#tools.get(call.name)?.tool, policy).some(
      (effect) =>
        effect.kind === "enter" || (effect.kind === "change" && effect.data.sources.length > 0),
    );
    const kept = abridged(call);
    const step = {
      call: kept,
      isOpen: true,
      stretch: this.#stretch,
      size: JSON.stringify(kept).length,
      matters,
    };
    this.#lastActive = this.#now();
    this.#steps.push(step);
    this.#steps = trimmed(this.#steps, policy.limits.calls + SPARE_STEPS);
    return step;
  }

  finish(step: Step, result: string, policy: Policy): void {
    this.#lastActive = this.#now();
    if (result === "") return;
    // These are all that can make an ordinary read a protected one.
    const others = this.#steps
      .filter((other) => other.matters && other !== step)
      .map((other) => ({ ...other, result: undefined }));
    const conversation = this.#conversation([...others, { ...step, result }]);
    this.#memory.learn(conversation, policy);
    step.matters ||= new History(conversation, policy).exposures.length > 0;
    step.result = shortened(result, LONGEST_TEXT);
    this.#steps = trimmed(this.#steps, policy.limits.calls + SPARE_STEPS);
  }

  stepOfTask(taskId: unknown): Step | undefined {
    if (taskId === undefined) return undefined;
    const key = keyOf(taskId);
    return this.#steps.findLast(({ taskKey }) => taskKey === key);
  }

  list(tools: readonly ToolDefinition[]): void {
    for (const tool of tools) {
      this.#tools.delete(tool.name);
      this.#tools.set(tool.name, { tool, size: JSON.stringify(tool).length });
    }
    let size = [...this.#tools.values()].reduce((sum, held) => sum + held.size, 0);
    for (const [name, held] of this.#tools) {
      if (size <= MOST_CHARACTERS) break;
      size -= held.size;
      this.#tools.delete(name);
    }
  }

  offers(name: string): boolean {
    return this.#tools.has(name);
  }

  #conversation(steps: readonly Step[]): Conversation {
    const newStretch: Message[] = [
      { role: "assistant", text: "", calls: [] },
      { role: "user", text: "" },
    ];
    const messages = steps.flatMap(({ call, result, stretch }, at): Message[] => [
      { role: "assistant", text: "", calls: [call] },
      ...(result === undefined
        ? []
        : [{ role: "tool" as const, callId: call.id, name: call.name, text: result }]),
      ...(stretch === (steps[at + 1]?.stretch ?? this.#stretch) ? [] : newStretch),
    ]);
    return { messages, tools: [...this.#tools.values()].map(({ tool }) => tool) };
  }
}

const derived = new WeakMap<Policy, Policy>();

/** The same object each time, since what the layers work out from a policy is kept by identity. */
function withoutProvenance(policy: Policy): Policy {
  const made = derived.get(policy) ?? {
    ...policy,
    layers: { ...policy.layers, provenance: false },
  };
  derived.set(policy, made);
  return made;
}
