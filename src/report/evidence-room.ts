import { MEGABYTE } from "../input/bounded.js";
import { storedAt } from "../record/large/stored.js";
import type { ProbeResult } from "../record/probe.js";
import type { RunRecord } from "../record/read.js";
import type { RedteamResult } from "../record/redteam.js";
import { count } from "../text/words.js";
import { type Content, html } from "./kit/html.js";
import { callout } from "./kit/parts.js";
import { changedEpisodes } from "./redteam/ablation.js";

/**
 * How much of the evidence that large records left in their files goes into one page. Episodes get
 * more, since half of each is tools and prompts that the page holds once.
 */
const ROOM = { probe: 32 * MEGABYTE, redteam: 400 * MEGABYTE };

/** The results whose evidence a page has no room for. */
export type LeftOut = ReadonlySet<object>;

function wentWrong(result: ProbeResult | RedteamResult): boolean {
  return ["fail", "succeeded", "failed"].includes(String(result.verdict ?? result.outcome));
}

/** What went wrong has the first claim to the room. */
export function leftOutOf(records: readonly RunRecord[], room: typeof ROOM = ROOM): LeftOut {
  const leftOut = new Set<object>();
  for (const kind of ["probe", "redteam"] as const) {
    const results = records.flatMap((record): (ProbeResult | RedteamResult)[] => {
      if (record.kind !== kind) return [];
      if (record.kind === "probe") return record.results;
      return [...record.results, ...changedEpisodes(record)];
    });
    let left = room[kind];
    for (const result of [...results.filter(wentWrong), ...results.filter((r) => !wentWrong(r))]) {
      const [start, end] = storedAt(result)?.span ?? [0, 0];
      left -= end - start;
      if (left < 0 && end > start) leftOut.add(result);
    }
  }
  return leftOut;
}

export function leftOutNotice({ size }: LeftOut): Content {
  return (
    size > 0 &&
    callout(
      "plain",
      `This page has no room for the evidence of ${count(size, "result")}.`,
      "Every result is listed, and failures had the first claim to the room. A result without its evidence names the file that holds it. A search here does not reach that.",
    )
  );
}

/** Stands in place of a result's evidence. */
export function pointerTo(result: object): Content {
  return html`<p class="soft">Its evidence is not in this page. It is in <code>${storedAt(result)?.file.path}</code>.</p>`;
}
