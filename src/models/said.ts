import type { Json } from "./wire.js";

/** Servers differ on the key of the reasoning. */
const THOUGHT_KEYS = ["thinking", "reasoning", "reasoning_content"];

/** The text and reasoning of a streamed chat message so far. Its deltas are not kept. */
export class Said {
  private content = "";
  private readonly thoughts: Record<string, string> = {};

  add(delta: Json, text: string): void {
    this.content += text;
    for (const key of THOUGHT_KEYS) {
      const thought = delta[key];
      if (typeof thought === "string" && thought !== "") {
        this.thoughts[key] = (this.thoughts[key] ?? "") + thought;
      }
    }
  }

  /** As the fields of a whole message. */
  fields(): Json {
    return { ...this.thoughts, content: this.content };
  }
}
