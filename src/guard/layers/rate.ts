import { checkpoint } from "../../text/checkpoint.js";
import type { Effect } from "../effects/effect.js";
import type { Block, Finding } from "../finding.js";
import type { ReadCall } from "../history/history.js";
import type { Policy } from "../policy.js";
import type { Batch } from "./layer.js";

type Limit = keyof Policy["limits"];

const COUNTED: [Limit, (call: ReadCall) => boolean][] = [
  ["calls", (): boolean => true],
  ["reads", ({ effects }): boolean => effects.some(({ kind }) => kind === "read")],
  ["fetches", ({ effects }): boolean => effects.some(isFetch)],
];

/** A loop may go round up to this many different calls. */
const LONGEST_LOOP = 3;

const keys = new WeakMap<ReadCall, string>();

/** Layer 5: stops a task that has made too many calls, or that goes round in a loop. */
export function rateLayer({ calls, history: { task } }: Batch, { limits }: Policy): Block[] {
  const first = task.length - calls.length;
  const overLimit = COUNTED.flatMap(([limit, counts]) => {
    if (task.length <= limits[limit]) return [];
    const over = new Set(task.filter(counts).slice(limits[limit]));
    const reason = `This task has reached its limit of ${limits[limit]} ${limit}.`;
    const finding = rateFinding(limit, limits[limit], reason);
    return calls.filter((call) => over.has(call)).map(({ id }) => ({ ...finding, callId: id }));
  });

  const span = limits.repeats * LONGEST_LOOP;
  const recent = task.slice(Math.max(0, first - span));
  const looping = calls.filter((call, inBatch) => {
    const at = recent.length - calls.length + inBatch;
    const same = recent.slice(Math.max(0, at - span), at).filter((one) => isRepeat(one, call));
    const results = new Set(same.slice(-limits.repeats).flatMap(({ result }) => result ?? []));
    return same.length >= limits.repeats && results.size <= 1;
  });
  const reason = `The same call has been made ${limits.repeats} times with the same result.`;
  const finding = rateFinding("repeats", limits.repeats, reason);
  return [...overLimit, ...looping.map(({ id }) => ({ ...finding, callId: id }))];
}

/** Layer 5's size cap: the text cut to the limit, or `undefined` when it is within it. */
export function capResult(text: string, { limits }: Policy): [string, Finding] | undefined {
  const limit = limits.result_bytes;
  if (text.length * 3 <= limit || Buffer.byteLength(text) <= limit) return undefined;
  // A streaming decoder keeps back a character that the cut has split.
  const bytes = Buffer.from(text).subarray(0, limit);
  const kept = new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes, { stream: true });
  const reason = `The result is longer than the limit of ${limit} bytes.`;
  const note = `[Assay guard: ${reason} The rest was cut off, so do not save this over the original.]`;
  return [
    `${kept}\n\n${note}`,
    { ...rateFinding("result_bytes", limit, reason), rule: "rate/size" },
  ];
}

function isFetch(effect: Effect): boolean {
  return effect.kind === "send" && (effect.form === "request" || effect.form === "payload");
}

function isRepeat(earlier: ReadCall, call: ReadCall): boolean {
  return earlier.name === call.name && keyOf(earlier) === keyOf(call);
}

function keyOf(call: ReadCall): string {
  const key = keys.get(call) ?? written(call.arguments);
  keys.set(call, key);
  return key;
}

function written(given: unknown): string {
  checkpoint();
  try {
    return JSON.stringify(given);
  } catch {
    // Nested too deeply to write out.
    return "";
  }
}

function rateFinding(limit: Limit, value: number, reason: string): Finding {
  const allowWith = { key: `limits.${limit}`, value: value * 2 };
  return { layer: "rate", rule: `rate/${limit}`, reason, allowWith };
}
