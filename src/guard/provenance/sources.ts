import type { Conversation, ToolCall, ToolDefinition } from "../../models/conversation.js";
import { checkpoint } from "../../text/checkpoint.js";
import { isObject } from "../../text/json.js";
import { type Document, documentOf, lettersOf, type Sentence, sentencesWith } from "./document.js";

const DEEPEST = 12;

/** By a tool's parameters, which as a rule are the same object on every turn. */
const descriptions = new WeakMap<object, { description: string; whole: string }>();

/** Text that the agent was shown and that neither the user nor the operator wrote. */
export class Source {
  // Most sources are never looked into, so nothing is worked out until it is asked for.
  #letters: string | undefined;
  #document: Document | undefined;
  #given: readonly string[] | undefined;

  constructor(
    readonly kind: "result" | "description",
    readonly tool: string,
    private readonly text: string,
    private readonly call?: ToolCall,
  ) {}

  get letters(): string {
    checkpoint();
    this.#letters ??= lettersOf(this.text);
    return this.#letters;
  }

  get document(): Document {
    this.#document ??= documentOf(this.text);
    return this.#document;
  }

  /** The sentences in which these letters begin, as whole words. */
  sentencesWith(key: string): Sentence[] {
    return key !== "" && this.letters.includes(key) ? sentencesWith(this.document, key) : [];
  }

  /** The texts among the arguments of the call that gave it, in lower case. */
  get given(): readonly string[] {
    this.#given ??= textsIn(this.call?.arguments).map((text) => text.toLowerCase());
    return this.#given;
  }
}

/** Tool descriptions and then results, in the order that the model saw them. */
export function sourcesOf({ messages, tools }: Conversation): Source[] {
  const calls = new Map<string, ToolCall>();
  const sources = tools.map((tool) => new Source("description", tool.name, descriptionOf(tool)));
  for (const message of messages) {
    if (message.role === "assistant") for (const call of message.calls) calls.set(call.id, call);
    if (message.role !== "tool") continue;
    const call = calls.get(message.callId);
    sources.push(new Source("result", call?.name ?? message.name, message.text, call));
  }
  return sources;
}

/** Does ahead of time, while the model thinks, what tracing a value would need done. */
export function readResults({ messages }: Conversation): void {
  for (const { role, text } of messages) if (role === "tool") lettersOf(text);
}

function descriptionOf({ description, parameters }: ToolDefinition): string {
  const known = descriptions.get(parameters);
  if (known?.description === description) return known.whole;
  checkpoint();
  const whole = [description, ...textsIn(parameters).filter((text) => text.includes(" "))].join(
    "\n\n",
  );
  descriptions.set(parameters, { description, whole });
  return whole;
}

function textsIn(value: unknown, depth: number = 0): string[] {
  if (typeof value === "string" || typeof value === "number") return [String(value)];
  if (depth > DEEPEST || !(Array.isArray(value) || isObject(value))) return [];
  return Object.values(value).flatMap((item) => textsIn(item, depth + 1));
}
