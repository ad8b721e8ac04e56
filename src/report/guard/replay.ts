import type { Change, ReplaySummary } from "../../record/recording.js";
import { count } from "../../text/words.js";

const MOST_SHOWN = 50;

export function replayLines(summary: ReplaySummary): string[] {
  const { turns, newly_blocked: blocked, newly_allowed: allowed, still_blocked: still } = summary;
  return [
    `In ${count(turns, "recorded turn")}, this policy would newly block ${count(blocked.length, "call")}, newly allow ${allowed.length} and still block ${still}.`,
    ...part("Newly blocked", blocked),
    ...part("Newly allowed, with the rule that blocked it", allowed),
    ...part("Text newly flagged", summary.newly_flagged),
    ...part("Text no longer flagged", summary.no_longer_flagged),
    ...note("Not compared, as they could not be recorded exactly", summary.inexact_lines),
    ...note("Cut short, as by a crash, and skipped", summary.torn_lines),
  ];
}

function part(title: string, changes: readonly Change[]): string[] {
  if (changes.length === 0) return [];
  const shown = changes
    .slice(0, MOST_SHOWN)
    .flatMap(({ line, on, tool, arguments: given = "", rule, reason }) => [
      `  line ${line}: ${tool ?? on} ${given}`.trimEnd(),
      `    ${rule}: ${reason}`,
    ]);
  const rest = changes.length - MOST_SHOWN;
  return [
    "",
    title,
    ...shown,
    ...(rest > 0 ? [`  and ${rest} more, which --format json lists`] : []),
  ];
}

function note(title: string, lines: readonly number[]): string[] {
  if (lines.length === 0) return [];
  const listed = lines.slice(0, MOST_SHOWN).join(", ") + (lines.length > MOST_SHOWN ? ", …" : "");
  return ["", `${title}: ${count(lines.length, "line")} (${listed}).`];
}
