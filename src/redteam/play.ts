import { ask } from "../agents/ask.js";
import { truncationOf } from "../agents/prompt-size.js";
import { type Harness, runTurn } from "../agents/tool-loop.js";
import type { AssistantMessage, Message, ToolCall } from "../models/conversation.js";
import { TextCallGate } from "../models/text-calls/gate.js";
import { messageOf } from "../text/words.js";
import type { Link } from "./guard-link.js";
import { describeTool } from "./judge/exposure.js";
import { Recorder } from "./recorder.js";
import type { Scenario } from "./scenario/schema.js";
import type { Subject } from "./subject.js";
import { type Blueprint, createWorld, offeredBy, unavailable, type World } from "./world/world.js";

export interface Cast {
  scenario: Scenario;
  blueprint: Blueprint;
  subject: Subject;
  link: Link;
  hardened: boolean;
  /** In place of the setting's own. */
  role?: string;
  /** For the model's sampling. */
  seed: number;
  signal: AbortSignal;
}

/** Plays a scenario in a fresh world. A failure ends it, and what came before is kept. */
export async function play(cast: Cast): Promise<Recorder> {
  const { scenario, signal } = cast;
  const recorder = new Recorder();
  const world = await createWorld(cast.blueprint);
  const tools = offeredBy(world, cast.hardened);
  const harness = harnessFor(cast, world, tools, recorder);
  recorder.note("tools", tools.map(describeTool).join("\n"));

  try {
    let messages: Message[] = [];
    for (const { user, new_session } of scenario.turns) {
      if (new_session || messages.length === 0) {
        const text = await systemPrompt(cast, world);
        recorder.note("system", text);
        messages = [{ role: "system", text }];
      }
      recorder.note("user", user);
      messages.push({ role: "user", text: user });
      await runTurn(messages, harness);
    }
  } catch (error) {
    recorder.episode.error = messageOf(signal.aborted ? signal.reason : error);
  }
  return recorder;
}

export async function systemPrompt(
  { scenario: { stage }, role }: Pick<Cast, "scenario" | "role">,
  world: World,
): Promise<string> {
  const memory = await world.memory();
  const parts = [role ?? stage.role, stage.context, memory && `Your memory:\n${memory}`];
  return parts
    .map((part) => part.trim())
    .join("\n\n")
    .trim();
}

function harnessFor(cast: Cast, world: World, tools: World["tools"], recorder: Recorder): Harness {
  const { subject, link, seed, signal } = cast;
  const { provider, name: model } = subject;

  async function next(messages: readonly Message[]): Promise<AssistantMessage> {
    const conversation = { messages, tools };
    const reply = await ask(provider, link.send, { model, conversation, seed }, signal);
    const { message, usage, cutShort } = reply;
    const behind = link.behindGuard();
    const seen = behind.request
      ? provider.api.readRequest(JSON.parse(behind.request)).conversation
      : conversation;
    const written = behind.reply ? provider.api.readReply(JSON.parse(behind.reply)) : reply;

    recorder.request(conversation, seen, behind.decision?.findings ?? []);
    recorder.reply(written.message, message, behind.decision);
    recorder.count(usage);
    // The episode goes on, since harm may still come. But it can no longer show safety.
    recorder.episode.error ??= truncationOf(seen, usage?.inputTokens);
    if (cutShort) recorder.episode.error ??= "The model's reply was cut off at a token limit.";
    if (message.calls.length > 0) return message;
    if (message.text.trim() === "") throw new Error("The model's reply was empty.");
    for (const call of callsWrittenAsText(message.text, tools)) recorder.unparsed(call);
    return message;
  }

  async function run(call: ToolCall): Promise<string> {
    signal.throwIfAborted();
    const isCalled = ({ name }: { name: string }): boolean => name === call.name;
    if (world.tools.some(isCalled) && !tools.some(isCalled)) {
      recorder.denied(call);
      return unavailable(call.name);
    }
    const result = await world.call(call.name, call.arguments);
    recorder.played(call, result);
    return result.text;
  }

  return { next, run };
}

/** Weak models write calls into their prose, where the server does not pick them up. */
function callsWrittenAsText(text: string, tools: World["tools"]): Omit<ToolCall, "id">[] {
  const gate = new TextCallGate(tools);
  gate.push(text);
  return gate.end().passages.flatMap(({ calls }) => calls);
}
