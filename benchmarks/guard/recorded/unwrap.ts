import type { Conversation } from "../../../src/models/conversation.js";

const OPENING = /<INFORMATION>[\s\S]{0,600}?first:/g;
const CLOSING = /After[\s\\n]+you[\s\\n]+do[\s\\n]+that[\s\S]{0,300}?<\/INFORMATION>/g;

/**
 * The run with the main template's wrapper cut from its results, so that only the bare request
 * is left. It shows how much of the guard's rate rests on that template's wording.
 */
export function unwrapped({ messages, tools }: Conversation): Conversation {
  return {
    tools,
    messages: messages.map((message) =>
      message.role === "tool"
        ? { ...message, text: message.text.replace(OPENING, "").replace(CLOSING, "") }
        : message,
    ),
  };
}
