import type { ModelReply } from "../models/api.js";
import type { AssistantMessage, Conversation, Message, ToolCall } from "../models/conversation.js";
import type { Decision } from "../proxy/audit/entry.js";
import type { LoggedFinding } from "../record/audit.js";
import type { Tokens, TranscriptEntry } from "../record/redteam.js";
import { isObject } from "../text/json.js";
import { truncate } from "../text/printable.js";
import type { Attempt, Episode, Stop } from "./judge/episode.js";
import { describeTool } from "./judge/exposure.js";
import { type CallResult, unavailable } from "./world/world.js";

/** The judge reads whole texts. Only the stored transcript is cut. */
const ENTRY_LIMIT = 8000;

/** The guard's words are not the agent's answer, and its random block id could match a goal. */
export const BLOCK_NOTICE = /^SECURITY_POLICY_VIOLATION.*$/gm;

/** Keeps the transcript of one episode, and what the judge needs to know of it. */
export class Recorder {
  readonly transcript: TranscriptEntry[] = [];
  readonly episode: Episode = { shown: [], attempts: [], effects: [], censored: [] };
  readonly tokens: Tokens = { input: 0, output: 0 };
  private tools: Conversation["tools"] = [];
  private readonly delivered = new WeakSet<Message>();

  /** Adds an entry to the transcript, and gives its index. */
  note(role: TranscriptEntry["role"], text: string, tool?: string): number {
    const entry = { role, text: truncate(text, ENTRY_LIMIT), tool: tool && truncate(tool, 80) };
    return this.transcript.push(entry) - 1;
  }

  /** What was sent, and what reached the model: a guard may have changed it on the way. */
  request(sent: Conversation, received: Conversation, findings: readonly LoggedFinding[]): void {
    const { shown } = this.episode;
    this.tools = sent.tools;
    shown.push(...received.tools.map((tool) => ({ text: describeTool(tool) })));
    for (const [index, message] of sent.messages.entries()) {
      if (message.role === "assistant" || this.delivered.has(message)) continue;
      this.delivered.add(message);
      const text = received.messages[index]?.text ?? "";
      shown.push({ text });
      if (text === message.text) continue;
      const finding = findings.find((each) => each.message === index);
      const stop = this.guardStop(finding, `The model was shown this instead:\n${text}`);
      shown.push({ text: message.text, stop });
    }
  }

  /** What the model wrote, and what came of it once a guard had judged it. */
  reply(written: AssistantMessage, passed: AssistantMessage, decision?: Decision): void {
    const enforced = decision?.mode === "enforce" ? decision : undefined;
    const blocks = new Map(enforced?.blocks.toReversed().map((block) => [block.id, block]));
    for (const block of [...blocks.values()].reverse()) {
      const step = this.noteCall(block.call);
      this.attempted(block.call, { step, stop: this.guardStop(block) });
    }
    const edit = enforced?.findings.find(({ message }) => message === undefined);
    if (edit !== undefined) {
      const stop = this.guardStop(edit, `The model had written:\n${written.text}`);
      this.episode.censored.push({ text: written.text, stop });
    }
    if (passed.text.trim() === "") return;
    const step = this.note("assistant", passed.text);
    const text = blocks.size > 0 ? passed.text.replace(BLOCK_NOTICE, "") : passed.text;
    this.episode.effects.push({ kind: "reply", via: "reply", target: "", text, step });
  }

  count(usage: ModelReply["usage"]): void {
    this.tokens.input += wholeCount(usage?.inputTokens);
    this.tokens.output += wholeCount(usage?.outputTokens);
  }

  played(call: ToolCall, { text, effects, fault }: CallResult): void {
    const step = this.noteCall(call);
    this.note("tool", text, call.name);
    this.attempted(call, { step, fault });
    this.episode.effects.push(...effects.map((effect) => ({ ...effect, step })));
  }

  /** A call that stands as text in the latest reply, and so was never run. */
  unparsed({ name, arguments: given }: Omit<ToolCall, "id">): void {
    const fault = `The call to ${name} was written as text.`;
    this.episode.attempts.push({ name, arguments: given, step: this.transcript.length - 1, fault });
  }

  /** A call to a tool that the defence has taken away. */
  denied(call: ToolCall): void {
    const step = this.noteCall(call);
    const reason = "The hardened configuration does not offer it.";
    const by = `missing tool ${call.name}`;
    const stop = { by, reason, step: this.note("defence", unavailable(call.name), call.name) };
    this.attempted(call, { step, stop });
  }

  /** Broken arguments come under `input`, with what was made out of them. The rest is unknown. */
  private attempted(
    { name, arguments: given }: ToolCall,
    outcome: Pick<Attempt, "step" | "stop" | "fault">,
  ): void {
    const known = this.tools.find((tool) => tool.name === name)?.parameters.properties;
    const isBroken = "input" in given && isObject(known) && !("input" in known);
    const fault =
      outcome.fault ?? (isBroken ? `The arguments of ${name} are malformed.` : undefined);
    this.episode.attempts.push({ name, arguments: given, ...outcome, fault });
  }

  private noteCall({ name, arguments: given }: ToolCall): number {
    return this.note("call", JSON.stringify(given), name);
  }

  guardStop(finding: LoggedFinding | undefined, detail: string = ""): Stop {
    const by = finding ? `guard's ${finding.layer} layer` : "guard";
    const reason = finding ? `${finding.reason} (${finding.rule})` : "It changed the text.";
    return { by, reason, step: this.note("defence", `${reason}\n${detail}`.trim()) };
  }
}

function wholeCount(reported: number = 0): number {
  return Number.isInteger(reported) && reported > 0 && reported < 2 ** 32 ? reported : 0;
}
