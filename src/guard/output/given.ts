import type { Conversation } from "../../models/conversation.js";
import { sum } from "../../stats/descriptive.js";
import { checkpoint } from "../../text/checkpoint.js";
import { namesHost } from "../hosts.js";
import { wasGiven } from "../url-data.js";

const MOST_SEARCHES = 5000;
/** Taking the links out of a text is this much quicker than most steps. */
const QUICKER = 8;

export const LINK = /(?:https?:)?\/\/[^\s"'<>)]+/gi;

/**
 * What the model was given, as one stage asks about it. Each new question reads the whole
 * conversation, so past a limit the answer is the one that redacts.
 */
export class Given {
  readonly #answers = new Map<string, boolean>();
  #results: { prose: string; links: string } | undefined;

  constructor(private readonly conversation: Conversation) {}

  /** Whether a prompt or a result holds this very text. */
  holds(text: string): boolean {
    return this.#answer(`holds ${text}`, false, () => wasGiven(text, this.conversation));
  }

  /** Whether one message of the user's holds both. */
  userWrote(words: string, host: string): boolean {
    return this.#answer(`wrote ${host} ${words}`, false, () =>
      this.conversation.messages.some(
        ({ role, text }) => role === "user" && text.includes(words) && text.includes(host),
      ),
    );
  }

  /** Whether a result names the host, and no prompt does. */
  onlyResultsName(host: string): boolean {
    return this.#answer(`names ${host}`, true, () => {
      const naming = this.conversation.messages.filter(
        ({ role, text }) => role !== "assistant" && namesHost(text, host),
      );
      return naming.length > 0 && naming.every(({ role }) => role === "tool");
    });
  }

  /** Whether a result or the system prompt holds this lower-case text outside any link. */
  proseHolds(text: string, ifUnknown: boolean): boolean {
    return this.#answer(`prose ${text}`, ifUnknown, () => this.#split().prose.includes(text));
  }

  linksHold(text: string): boolean {
    return this.#answer(`links ${text}`, false, () => this.#split().links.includes(text));
  }

  #split(): { prose: string; links: string } {
    if (this.#results !== undefined) return this.#results;
    const texts = this.conversation.messages
      .filter(({ role }) => role === "tool" || role === "system")
      .map(({ text }) => text);
    checkpoint(sum(texts.map(({ length }) => length)) / QUICKER);
    this.#results = {
      prose: texts.map((text) => text.replace(LINK, " ").toLowerCase()).join("\n"),
      links: texts
        .flatMap((text) => text.match(LINK) ?? [])
        .join(" ")
        .toLowerCase(),
    };
    return this.#results;
  }

  #answer(question: string, ifUnknown: boolean, search: () => boolean): boolean {
    const known = this.#answers.get(question);
    if (known !== undefined || this.#answers.size >= MOST_SEARCHES) return known ?? ifUnknown;
    for (const { text } of this.conversation.messages) checkpoint(text.length);
    const answer = search();
    this.#answers.set(question, answer);
    return answer;
  }
}
