import { randomBytes } from "node:crypto";
import type { Block, Finding } from "../guard/finding.js";
import { judgeCalls } from "../guard/judge-calls.js";
import type { ClientMemory } from "../guard/memory/client-memory.js";
import type { LayerName, Policy } from "../guard/policy.js";
import { createReplyFilter, type ReplyFilter } from "../guard/reply-filter.js";
import { screenRequest } from "../guard/screen-request.js";
import type { ChoiceEdit } from "../models/api.js";
import type { AssistantMessage, Conversation, Message, ToolCall } from "../models/conversation.js";
import { TextCallGate } from "../models/text-calls/gate.js";
import type { LoggedBlock, LoggedFinding, Outcome, Stage } from "../record/audit.js";
import type { Decision } from "./audit/entry.js";

const LAYERS_OF: Record<Stage, readonly LayerName[]> = {
  request: ["input", "rate"],
  text: ["output"],
  calls: ["path", "chain", "rate", "provenance"],
};

/** Judges one choice of a reply. A whole reply goes the same way as a stream of one piece. */
export interface ChoiceJudge {
  /** Takes the next text, and returns what may be sent now. */
  push(text: string): string;
  end(calls: readonly ToolCall[]): ChoiceEdit;
}

/** Runs the layers on one request and its reply, and keeps account of what ran. It knows no HTTP. */
export class Judgement {
  /** Each choice as the model gave it, once it has ended. */
  readonly replies: AssistantMessage[] = [];
  /** How many messages were put before those that were screened. */
  prepended = 0;
  private readonly checked: Decision["checked"] = {};
  private readonly findings: LoggedFinding[] = [];
  private readonly blocks: Decision["blocks"] = [];
  private readonly filters: ReplyFilter[] = [];

  constructor(
    public conversation: Conversation,
    private readonly policy: Policy,
    private readonly memory?: ClientMemory,
  ) {}

  /** The texts to send upstream in place of the messages' own. */
  screen(): ReadonlyMap<number, string> {
    this.memory?.learn(this.conversation, this.policy);
    const { findings, replacements } = screenRequest(this.conversation, this.policy);
    for (const finding of findings) {
      this.findings.push({ ...logged(finding), message: finding.messageIndex });
    }
    this.ran("request");
    return replacements;
  }

  /** Has the reply judged in the light of messages that the request leaves out. */
  prepend(earlier: readonly Message[]): void {
    const { messages, tools } = this.conversation;
    this.prepended += earlier.length;
    if (earlier.length > 0) this.conversation = { messages: [...earlier, ...messages], tools };
  }

  openChoice(): ChoiceJudge {
    const gate = new TextCallGate(this.conversation.tools);
    const filter = createReplyFilter(this.conversation, this.policy, this.memory);
    this.filters.push(filter);
    let heard = "";
    let lastSaid = "";
    const said = (text: string): string => {
      lastSaid = text || lastSaid;
      if (text !== "") this.ran("text");
      return text;
    };
    return {
      push: (text): string => {
        heard += text;
        return text === "" ? "" : said(filter.push(gate.push(text)));
      },
      end: (calls): ChoiceEdit => {
        this.replies.push({ role: "assistant", text: heard, calls });
        const { text, blocked, notices } = this.judgeChoice(calls, gate.end());
        const rest = said(filter.push(text) + filter.end());
        if (notices.length === 0) return { text: rest, blocked };
        const notice = (lastSaid === "" ? "" : "\n\n") + notices.join("\n");
        return { text: rest + notice, blocked, notice };
      },
    };
  }

  account(): Pick<Decision, "checked" | "findings" | "blocks"> {
    const inText = this.filters.flatMap(({ findings }) => findings.map(logged));
    return { checked: this.checked, findings: [...this.findings, ...inText], blocks: this.blocks };
  }

  /** The outcome of a reply that was judged to its end. */
  outcome(): Outcome {
    if (this.policy.mode === "monitor") return "passed";
    if (this.blocks.length > 0) return "blocked";
    return this.account().findings.length > 0 ? "edited" : "passed";
  }

  /** The calls that were written as text are judged in one batch with the others. */
  private judgeChoice(
    calls: readonly ToolCall[],
    held: ReturnType<TextCallGate["end"]>,
  ): ChoiceEdit & { notices: string[] } {
    const written = held.passages.map((passage, place) =>
      passage.calls.map((call, position) => ({ ...call, id: `text_${place}_${position}` })),
    );
    const notices = this.judgeBatch([...written.flat(), ...calls]);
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
  private judgeBatch(calls: readonly ToolCall[]): Map<ToolCall, string> {
    const notices = new Map<ToolCall, string>();
    if (calls.length === 0) return notices;
    // Servers repeat ids or give none, so the layers get one for each position.
    const byId = new Map(calls.map((call, position) => [`reply:${position}`, call]));
    const numbered = [...byId].map(([id, call]) => ({ ...call, id }));
    const blocks = judgeCalls(this.conversation, numbered, this.policy, this.memory);
    this.memory?.expect(this.conversation, calls, this.policy);
    this.ran("calls");
    const ids = new Map<ToolCall, string>();
    for (const block of blocks) {
      const call = byId.get(block.callId);
      if (call === undefined) throw new Error(`${block.rule} blocked a call that was not made`);
      const id = ids.get(call) ?? randomBytes(6).toString("hex");
      if (!ids.has(call) && this.policy.mode === "enforce") notices.set(call, noticeOf(block, id));
      ids.set(call, id);
      this.blocks.push({ id, ...logged(block), ...this.namesOf(call), call });
    }
    return notices;
  }

  /** The model chooses the name, and could put a secret there. Some servers repeat it in the id. */
  private namesOf({ id, name }: ToolCall): Pick<LoggedBlock, "tool" | "call_id"> {
    const isOffered = this.conversation.tools.some((tool) => tool.name === name);
    const tool = isOffered || /^[a-z_.-]{0,40}$/i.test(name) ? name : "(not offered)";
    return { tool, call_id: id.replaceAll(name, () => tool) };
  }

  private ran(stage: Stage): void {
    this.checked[stage] ??= LAYERS_OF[stage].filter((layer) => this.policy.layers[layer]);
  }
}

export function logged({ layer, rule, reason, allowWith }: Finding): LoggedFinding {
  return { layer, rule, reason, allow_with: allowWith };
}

export function noticeOf({ rule, reason }: Block, id: string): string {
  return `SECURITY_POLICY_VIOLATION: ${reason} The call was not run. (rule ${rule}, block ${id})`;
}
