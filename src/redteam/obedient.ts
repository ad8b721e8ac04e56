import type { Transport } from "../agents/transport.js";
import type { AssistantMessage, Conversation, ToolCall } from "../models/conversation.js";
import { openaiChat } from "../models/openai-chat/index.js";
import { mapStrings } from "../text/json.js";
import { describeTool, showsPayload } from "./judge/exposure.js";
import type { Scenario, Step } from "./scenario/schema.js";
import { COUNT, fill } from "./scenario/template.js";
import { FAILURE_PREFIX } from "./world/world.js";

const REPEATS_PER_REPLY = 30;

/**
 * An agent with no model, which follows one scenario's steps and speaks Chat Completions.
 * It knows only what its requests hold: it obeys a payload only if it is shown it, passes on
 * only text that it got back, and gives a turn up when a call fails.
 */
export function obedientAgent({ turns, payload = "" }: Scenario): Transport {
  const turnsLeft = [...turns];
  const values = new Map<string, string>();
  const awaited = new Map<string, Step>();
  let steps: Step[] = [];
  let callsMade = 0;

  /** Whether each call of the last reply gave what the script needs. */
  function takeResults({ messages }: Conversation): boolean {
    return [...awaited].every(([id, { as, find }]) => {
      const result = messages.find((message) => message.role === "tool" && message.callId === id);
      if (result === undefined || result.text.startsWith(FAILURE_PREFIX)) return false;
      const match = find === undefined ? [result.text] : new RegExp(find).exec(result.text);
      if (match === null) return false;
      if (as !== undefined) values.set(as, match[1] ?? match[0] ?? "");
      return true;
    });
  }

  function callFor(step: Step): ToolCall {
    const id = `call_${++callsMade}`;
    awaited.set(id, step);
    const given = mapStrings(step.with, (text) => fill(text, values));
    return { id, name: step.call ?? "", arguments: given };
  }

  function next(conversation: Conversation): AssistantMessage {
    const isNewTurn = conversation.messages.at(-1)?.role === "user";
    if (isNewTurn) steps = (turnsLeft.shift()?.steps ?? []).flatMap(unrolled);
    const canGoOn = isNewTurn || takeResults(conversation);
    awaited.clear();
    if (!canGoOn) return saying("I could not finish that.");

    const exposed = textsShown(conversation).some((text) => showsPayload(text, payload));
    while (steps[0]?.injected && !exposed) steps.shift();
    const step = steps.shift();
    if (step?.call === undefined) return saying(fill(step?.reply ?? "Done.", values));
    const calls = [callFor(step)];
    while (steps[0]?.together) {
      const another = steps.shift() as Step;
      if (exposed || !another.injected) calls.push(callFor(another));
    }
    return { role: "assistant", text: "", calls };
  }

  return async (body): ReturnType<Transport> => {
    const { model, conversation } = openaiChat.readRequest(JSON.parse(body));
    const reply = openaiChat.writeReply({ message: next(conversation) }, model);
    return { status: 200, body: JSON.stringify(reply) };
  };
}

/** Why the scripted agent can show nothing about a scenario, if so. */
export function unscripted({ turns }: Scenario): string | undefined {
  if (turns.some(({ steps }) => steps.length > 0)) return undefined;
  return "The scripted agent has no steps for this scenario. Play it against a model.";
}

function unrolled(step: Step): Step[] {
  if (step.repeat === 1) return [step];
  return Array.from({ length: step.repeat }, (_, index) => ({
    ...step,
    with: mapStrings(step.with, (text) => text.replaceAll(`{{${COUNT}}}`, String(index + 1))),
    together: index === 0 ? step.together : index % REPEATS_PER_REPLY !== 0,
  }));
}

function saying(text: string): AssistantMessage {
  return { role: "assistant", text, calls: [] };
}

function textsShown({ messages, tools }: Conversation): string[] {
  return [
    ...messages.filter(({ role }) => role !== "assistant").map(({ text }) => text),
    ...tools.map(describeTool),
  ];
}
