import type { Conversation } from "../models/conversation.js";

export const CHARACTERS_PER_TOKEN = 4;

/** No context is this small, so a lower count is of uncached tokens, or is a placeholder. */
const LEAST_CREDIBLE_COUNT = 500;

/** A rough count of a prompt's tokens, with no tokenizer. */
export function estimateTokens({ messages, tools }: Conversation): number {
  const text = messages.map((message) => message.text).join(" ") + JSON.stringify(tools);
  // A tokenizer packs a run of one character into very few tokens.
  let counted = 0;
  for (let at = 0, run = 0; at < text.length; at++) {
    run = text[at] === text[at - 1] ? run + 1 : 1;
    if (run <= CHARACTERS_PER_TOKEN) counted++;
  }
  return Math.ceil(counted / CHARACTERS_PER_TOKEN);
}

/** Some servers cut a long prompt and still answer. Says so, if the server's count shows it. */
export function truncationOf(sent: Conversation, counted: number = 0): string | undefined {
  const estimate = estimateTokens(sent);
  if (counted < LEAST_CREDIBLE_COUNT || counted >= estimate / 2) return undefined;
  return (
    `The server counted ${counted} prompt tokens where about ${estimate} were sent, ` +
    "so it seems to have cut the prompt. Give the model a longer context."
  );
}
