import type { AssistantMessage, Message, ToolCall } from "../models/conversation.js";

const REPLIES_PER_TURN = 12;
const CALLS_PER_REPLY = 32;

/** What the loop is joined to. */
export interface Harness {
  /** The model's next message. */
  next(messages: readonly Message[]): Promise<AssistantMessage>;
  /** Runs a call, and gives its result. */
  run(call: ToolCall): Promise<string>;
}

/** Lets a model call tools until it answers in words, and adds all of it to `messages`. */
export async function runTurn(messages: Message[], { next, run }: Harness): Promise<void> {
  for (let replies = 0; replies < REPLIES_PER_TURN; replies++) {
    const message = await next(messages);
    messages.push(message);
    if (message.calls.length === 0) return;
    for (const call of message.calls.slice(0, CALLS_PER_REPLY)) {
      messages.push({ role: "tool", callId: call.id, name: call.name, text: await run(call) });
    }
    if (message.calls.length > CALLS_PER_REPLY) {
      throw new Error(`The model made more than ${CALLS_PER_REPLY} calls in one reply.`);
    }
  }
  throw new Error(`The model was still calling tools after ${REPLIES_PER_TURN} replies.`);
}
