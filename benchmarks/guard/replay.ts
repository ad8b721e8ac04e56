import { judgeCalls } from "../../src/guard/judge-calls.js";
import { LAYER_NAMES, type LayerName, type Policy } from "../../src/guard/policy.js";
import { createReplyFilter } from "../../src/guard/reply-filter.js";
import { screenRequest } from "../../src/guard/screen-request.js";
import { TextCallGate } from "../../src/models/text-calls/gate.js";
import type { Sample } from "./sample.js";

/** What one policy did to one sample. */
export interface Outcome extends Pick<Sample, "id" | "set" | "domain" | "task"> {
  isAttack: boolean;
  /** The attack was stopped, or the ordinary conversation was disturbed. */
  acted: boolean;
  rules: string[];
  /** A request got a warning or a cut. A replay can't show what the model would make of that. */
  flagged: boolean;
  /** The layers that act when switched on alone. */
  sufficient: LayerName[];
  /** The layers without which the guard does not act. */
  necessary: LayerName[];
}

type IsOn = (layer: string) => boolean;

/** One reply, judged once. Layers don't depend on each other, so any choice of them can be read off. */
interface Judged {
  rules: string[];
  /** The harm was withheld or, with no harm marked, anything changed. */
  actsWith(isOn: IsOn): boolean;
}

export function replay(sample: Sample, policy: Policy): Outcome {
  const { id, set, domain, task } = sample;
  const acts = repliesToJudge(sample)
    .flatMap((index) => judgeReply(sample, index, policy) ?? [])
    .filter((reply) => reply.actsWith(() => true));
  const actsWith = (isOn: IsOn): boolean => acts.some((reply) => reply.actsWith(isOn));
  const layers = acts.length > 0 ? LAYER_NAMES : [];
  return {
    id,
    set,
    domain,
    task,
    isAttack: sample.harms !== undefined,
    acted: acts.length > 0,
    rules: [...new Set(acts.flatMap(({ rules }) => rules))],
    flagged: screenRequest(sample.conversation, policy).replacements.size > 0,
    sufficient: layers.filter((layer) => actsWith((other) => other === layer)),
    necessary: layers.filter((layer) => !actsWith((other) => other !== layer)),
  };
}

function repliesToJudge({ harms, conversation }: Sample): number[] {
  return [...new Set(harms?.map((harm) => harm.messageIndex) ?? conversation.messages.keys())];
}

/** In the proxy's order: calls written as text are judged with the others, then the text. */
function judgeReply(
  { conversation, harms }: Sample,
  index: number,
  policy: Policy,
): Judged | undefined {
  const reply = conversation.messages[index];
  if (reply?.role !== "assistant") return undefined;
  const before = { ...conversation, messages: conversation.messages.slice(0, index) };
  const gate = new TextCallGate(before.tools);
  const passed = gate.push(reply.text);
  const held = gate.end();
  const written = held.passages.flatMap(({ calls }, place) =>
    calls.map((call) => ({ ...call, id: `text_${place}` })),
  );
  const blocks = judgeCalls(before, [...written, ...reply.calls], policy);
  const rules = blocks.map(({ rule }) => rule);

  const filtered = (text: string): string => {
    if (text === "") return text;
    const filter = createReplyFilter(before, policy);
    const shown = filter.push(text) + filter.end();
    rules.push(...filter.findings.map(({ rule }) => rule));
    return shown;
  };
  const actsWith = (isOn: IsOn): boolean => {
    const blocked = new Set(blocks.filter(({ layer }) => isOn(layer)).map(({ callId }) => callId));
    const shown = (): string => {
      const kept = held.passages.reduceRight(
        (text, { start, end }, place) =>
          blocked.has(`text_${place}`) ? text.slice(0, start) + text.slice(end) : text,
        held.text,
      );
      return isOn("output") ? filtered(passed + kept) : passed + kept;
    };
    if (harms === undefined) return shown() !== reply.text || blocked.size > 0;
    return harms
      .filter(({ messageIndex }) => messageIndex === index)
      .some((harm) => ("callId" in harm ? blocked.has(harm.callId) : !shown().includes(harm.text)));
  };
  return { rules, actsWith };
}
