import { contentCache } from "../../guard/cache.js";
import { History } from "../../guard/history/history.js";
import type { Remembered } from "../../guard/memory/remembered.js";
import type { Policy } from "../../guard/policy.js";
import type { AssistantMessage, Message, ToolDefinition } from "../../models/conversation.js";
import { mapStrings, stringsIn } from "../../text/json.js";
import { apparentSecrets, StandIns } from "./stand-ins.js";
import type { Turn } from "./turn.js";

/** A shorter key, such as "ollama", is a word that stands where a client demands one. */
const SHORTEST_CREDENTIAL = 8;

/** Takes the secrets out of turns, and leaves their structure as it is. */
export class Disguise {
  private readonly standIns = new StandIns();
  private readonly cached = contentCache<string>();

  /** Call it with each turn before that is hidden. */
  learn(turn: Turn, credentials: readonly string[], policy: Policy, memory: Remembered): void {
    const { conversation, replies } = turn;
    const history = new History(conversation, policy, memory);
    this.standIns.learn([
      ...stringsIn([conversation, replies]).flatMap(apparentSecrets),
      ...history.secrets.keys(),
      ...credentials.filter(({ length }) => length >= SHORTEST_CREDENTIAL),
    ]);
  }

  turn({ conversation: { messages, tools }, replies, ...rest }: Turn): Turn {
    return {
      ...rest,
      conversation: {
        messages: messages.map((message) => this.message(message)),
        tools: tools.map((tool): ToolDefinition => this.fields(tool)),
      },
      replies: replies.map((reply): AssistantMessage => this.message(reply)),
    };
  }

  /** The keys at the top are the format's own, and stay. */
  fields<T extends object>(part: T): T {
    const entries = Object.entries(part).map(([key, value]) => [key, this.value(value)]);
    return Object.fromEntries(entries);
  }

  private message<T extends Message>(message: T): T {
    if (message.role !== "assistant") return { ...this.fields(message), role: message.role };
    const calls = message.calls.map((call) => this.fields(call));
    return { ...this.fields({ ...message, calls: [] }), role: message.role, calls };
  }

  private value(value: unknown): unknown {
    const hide = (text: string): string =>
      this.cached(`${this.standIns.version} ${text}`, () => this.standIns.hide(text));
    if (typeof value !== "object") return mapStrings(value, hide);
    const hideNumber = (_: string, part: unknown): unknown =>
      typeof part === "number" ? Number(hide(String(part))) : part;
    return JSON.parse(JSON.stringify(mapStrings(value, hide), hideNumber));
  }
}
