import type { ChoiceEdit } from "../../models/api.js";
import type { AssistantMessage, ToolCall } from "../../models/conversation.js";
import { checkpoint } from "../../text/checkpoint.js";
import { type Account, Choice, type Setting } from "../choice.js";
import { attempt } from "./attempt.js";
import { runAside } from "./workers.js";

/**
 * A choice that keeps no other stream waiting. Once its work is too much for this thread, the rest
 * of its text is held, and a worker judges it all again at the end.
 */
export class PacedChoice {
  reply: AssistantMessage | undefined;
  readonly #setting: Setting;
  readonly #left: AbortSignal | undefined;
  readonly #own: Choice;
  #isHeld = false;
  #heard = "";
  #released = "";
  #account: Account | undefined;

  constructor(setting: Setting, left?: AbortSignal) {
    this.#setting = setting;
    this.#left = left;
    this.#own = new Choice(setting);
  }

  /** Takes the next text, and returns what may be sent now. */
  push(text: string): string {
    if (text === "") return "";
    this.#heard += text;
    const cleared = this.#attempt(() => this.#own.push(text)) ?? "";
    this.#released += cleared;
    return cleared;
  }

  async end(calls: readonly ToolCall[]): Promise<ChoiceEdit> {
    const reply: AssistantMessage = { role: "assistant", text: this.#heard, calls };
    this.reply = reply;
    const edit = this.#attempt(() => {
      checkpoint(this.#heard.length - this.#released.length);
      return this.#own.end(calls);
    });
    return edit ?? this.#endAside(reply);
  }

  account(): Account {
    return this.#account ?? this.#own.account();
  }

  #attempt<T>(work: () => T): T | undefined {
    const done = this.#isHeld ? undefined : attempt(work);
    this.#isHeld = done === undefined;
    return done?.result;
  }

  async #endAside(reply: AssistantMessage): Promise<ChoiceEdit> {
    const { conversation, policy, memory } = this.#setting;
    const given = { conversation, policy, memory: memory?.copy(), reply };
    const done = await runAside("choice", given, this.#left);
    memory?.absorb(done.memory);
    const originals = new Map(done.calls.map((copy, at) => [copy, reply.calls[at]]));
    const blocks = done.account.blocks.map((block) => ({
      ...block,
      call: originals.get(block.call) ?? block.call,
    }));
    this.#account = { ...done.account, blocks };
    const { text } = done.edit;
    if (!text.startsWith(this.#released)) throw new Error("its text was read in two ways");
    return { ...done.edit, text: text.slice(this.#released.length) };
  }
}
