import { createMemories } from "../../guard/memory/memories.js";
import { type Policy, protectOwnFiles } from "../../guard/policy.js";
import {
  type Change,
  RECORDING_FORMAT,
  type ReplaySummary,
  type Verdict,
} from "../../record/recording.js";
import { truncate } from "../../text/printable.js";
import { type RecordedTurn, readRecording } from "./reader.js";
import { rejudge } from "./turn.js";

const LONGEST_ARGUMENTS = 200;

/** Judges each recorded turn under `policy`, and compares that with what was decided then. */
export async function replay(file: string, policy: Policy): Promise<ReplaySummary> {
  const summary: ReplaySummary = {
    format: RECORDING_FORMAT,
    turns: 0,
    newly_blocked: [],
    newly_allowed: [],
    still_blocked: 0,
    newly_flagged: [],
    no_longer_flagged: [],
    inexact_lines: [],
    torn_lines: [],
  };
  let now = 0;
  const memoryOf = createMemories(() => now);
  for await (const turn of readRecording(file, (line) => summary.torn_lines.push(line))) {
    now = Date.parse(turn.time) || now;
    summary.turns += 1;
    const verdicts = rejudge(turn, protectOwnFiles(policy, turn.own_files), memoryOf);
    if (turn.exact) compare(summary, turn, verdicts);
    else summary.inexact_lines.push(turn.line);
  }
  return summary;
}

function compare(summary: ReplaySummary, turn: RecordedTurn, verdicts: readonly Verdict[]): void {
  const [before, after] = [bySubject(turn.verdicts), bySubject(verdicts)];
  for (const [subject, verdict] of after) {
    const isCall = verdict.tool !== undefined;
    if (before.has(subject)) summary.still_blocked += Number(isCall);
    else summary[isCall ? "newly_blocked" : "newly_flagged"].push(changeOf(turn, verdict));
  }
  for (const [subject, verdict] of before) {
    const list = verdict.tool === undefined ? summary.no_longer_flagged : summary.newly_allowed;
    if (!after.has(subject)) list.push(changeOf(turn, verdict));
  }
}

/** A call is blocked or not, by whichever rule. Each rule does something else to a text. */
function bySubject(verdicts: readonly Verdict[]): Map<string, Verdict> {
  const first = new Map<string, Verdict>();
  for (const verdict of verdicts) {
    const subject = verdict.tool === undefined ? `${verdict.on} ${verdict.rule}` : verdict.on;
    if (!first.has(subject)) first.set(subject, verdict);
  }
  return first;
}

function changeOf({ line, time, replies }: RecordedTurn, verdict: Verdict): Change {
  const call = replies.flatMap(({ calls }) => calls).find((_, at) => verdict.on === `call ${at}`);
  return { line, time, ...verdict, arguments: call && shown(call.arguments) };
}

function shown(given: object): string | undefined {
  try {
    return truncate(JSON.stringify(given), LONGEST_ARGUMENTS);
  } catch {
    // Nested too deeply to write out.
    return undefined;
  }
}
