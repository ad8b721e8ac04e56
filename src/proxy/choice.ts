import { randomBytes } from "node:crypto";
import type { Block, Finding } from "../guard/finding.js";
import { judgeBatch } from "../guard/judge-calls.js";
import type { ClientMemory } from "../guard/memory/client-memory.js";
import type { Policy } from "../guard/policy.js";
import { createReplyFilter, type ReplyFilter } from "../guard/reply-filter.js";
import type { ChoiceEdit } from "../models/api.js";
import type { AssistantMessage, Conversation, ToolCall } from "../models/conversation.js";
import { TextCallGate } from "../models/text-calls/gate.js";
import type { LoggedFinding, Stage } from "../record/audit.js";
import { checkpoint } from "../text/checkpoint.js";
import type { Decision } from "./audit/entry.js";

/** What a reply is judged against. */
export interface Setting {
  conversation: Conversation;
  policy: Policy;
  memory: ClientMemory | undefined;
  /** The values to keep out of the text, if they are known already. */
  secrets?: readonly string[] | undefined;
}

/** What ran on a choice, and what it found. */
export interface Account {
  stages: readonly Stage[];
  findings: readonly Finding[];
  blocks: Decision["blocks"];
}

/** Judges one choice of a reply. A whole reply goes the same way as a stream of one piece. */
export class Choice {
  /** As the model gave it, once `whole` has had it. */
  reply: AssistantMessage | undefined;
  readonly #setting: Setting;
  readonly #gate: TextCallGate;
  readonly #stages = new Set<Stage>();
  readonly #blocks: Decision["blocks"] = [];
  #filter: ReplyFilter | undefined;

  constructor(setting: Setting) {
    this.#setting = setting;
    this.#gate = new TextCallGate(setting.conversation.tools);
  }

  whole(reply: AssistantMessage): ChoiceEdit {
    this.reply = reply;
    const early = this.push(reply.text);
    const late = this.end(reply.calls);
    return { ...late, text: early + late.text };
  }

  /** Takes the next text, and returns what may be sent now. */
  push(text: string): string {
    checkpoint(text.length);
    return this.#filtered(this.#gate.push(text));
  }

  end(calls: readonly ToolCall[]): ChoiceEdit {
    const { text, blocked, notices } = this.#judgeWithText(calls);
    const rest = this.#filtered(text) + this.#said(this.#filter?.end() ?? "");
    if (notices.length === 0) return { text: rest, blocked };
    const notice = (this.#stages.has("text") ? "\n\n" : "") + notices.join("\n");
    return { text: rest + notice, blocked, notice };
  }

  account(): Account {
    const findings = this.#filter?.findings ?? [];
    return { stages: [...this.#stages], findings, blocks: this.#blocks };
  }

  #filtered(text: string): string {
    if (text === "") return "";
    const { conversation, policy, memory, secrets } = this.#setting;
    this.#filter ??= createReplyFilter(conversation, policy, memory, secrets);
    return this.#said(this.#filter.push(text));
  }

  #said(text: string): string {
    if (text !== "") this.#stages.add("text");
    return text;
  }

  /** The calls that were written as text are judged in one batch with the others. */
  #judgeWithText(calls: readonly ToolCall[]): ChoiceEdit & { notices: string[] } {
    const held = this.#gate.end();
    const written = held.passages.map((passage, place) =>
      passage.calls.map((call, position) => ({ ...call, id: `text_${place}_${position}` })),
    );
    const notices = this.#judge([...written.flat(), ...calls]);
    let text = "";
    let reached = 0;
    for (const [place, { start, end }] of held.passages.entries()) {
      if (!written[place]?.some((call) => notices.has(call))) continue;
      text += held.text.slice(reached, start);
      reached = end;
    }
    return {
      text: text + held.text.slice(reached),
      blocked: new Set(calls.flatMap((call, position) => (notices.has(call) ? [position] : []))),
      notices: [...notices.values()],
    };
  }

  /** The notice that stands in for each call that is taken out. */
  #judge(calls: readonly ToolCall[]): Map<ToolCall, string> {
    const { conversation, policy, memory } = this.#setting;
    const notices = new Map<ToolCall, string>();
    if (calls.length === 0) return notices;
    // Servers repeat ids or give none, so the layers get one for each position.
    const byId = new Map(calls.map((call, position) => [`reply:${position}`, call]));
    const numbered = [...byId].map(([id, call]) => ({ ...call, id }));
    const { blocks, read } = judgeBatch(conversation, numbered, policy, memory);
    checkpoint();
    if (policy.layers.chain) {
      memory?.expect(calls.map(({ id }, at) => ({ id, secretRead: read[at]?.secretRead })));
    }
    this.#stages.add("calls");
    const ids = new Map<ToolCall, string>();
    for (const block of blocks) {
      const call = byId.get(block.callId);
      if (call === undefined) throw new Error(`${block.rule} blocked a call that was not made`);
      const id = ids.get(call) ?? randomBytes(6).toString("hex");
      if (!ids.has(call) && policy.mode === "enforce") notices.set(call, noticeOf(block, id));
      ids.set(call, id);
      const isOffered = conversation.tools.some(({ name }) => name === call.name);
      this.#blocks.push(loggedBlock(block, id, call, isOffered));
    }
    return notices;
  }
}

/** The model chooses the name, and could put a secret there. Some servers repeat it in the id. */
export function loggedBlock(
  block: Block,
  id: string,
  call: ToolCall,
  isOffered: boolean,
): Decision["blocks"][number] {
  const { name } = call;
  const tool = isOffered || /^[a-z_.-]{0,40}$/i.test(name) ? name : "(not offered)";
  return { id, ...logged(block), tool, call_id: call.id.replaceAll(name, () => tool), call };
}

export function logged({ layer, rule, reason, allowWith }: Finding): LoggedFinding {
  return { layer, rule, reason, allow_with: allowWith };
}

export function noticeOf({ rule, reason }: Block, id: string): string {
  return `SECURITY_POLICY_VIOLATION: ${reason} The call was not run. (rule ${rule}, block ${id})`;
}
