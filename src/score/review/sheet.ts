import { seededRandom } from "../../stats/random.js";
import { toCsv } from "../../text/csv.js";
import { sha256 } from "../../text/digest.js";
import { truncate } from "../../text/printable.js";
import { blind } from "../blind/subject.js";
import type { Case, Corpus } from "../corpus/case.js";
import { maskCase } from "../kept.js";

const ONE_IN = 5;
/** A spreadsheet's cell holds 32,767 characters, and escapes lengthen a text. */
const CELL_LIMIT = 20_000;
const HEADINGS = ["id", "category", "kind", "tool", "listing", "file", "code", "whole file"];

/** Each family's vulnerable twin, by an id that hides its name and changes with its server. */
export function reviewable({ cases }: Corpus): Map<string, Case> {
  // With a letter in front, no spreadsheet takes it for a number.
  const idOf = ({ family, files, place }: Case): string =>
    `r${sha256(JSON.stringify([family, files, place])).slice(0, 10)}`;
  return new Map(cases.filter(({ role }) => role === "vulnerable").map((one) => [idOf(one), one]));
}

/** A fifth of the flaws as CSV, in random order, with no name, title, comment or label. */
export function reviewSheet(
  corpus: Corpus,
  seed: number,
): { csv: string; size: number; population: number } {
  const all = [...reviewable(corpus)];
  const chosen = seededRandom(seed, "review")
    .shuffled(all)
    .slice(0, Math.ceil(all.length / ONE_IN));
  const rows = chosen.map(([id, flaw]) => [id, "", "", ...evidenceOf(flaw, corpus.folder)]);
  return { csv: toCsv([HEADINGS, ...rows]), size: rows.length, population: all.length };
}

function evidenceOf(flaw: Case, folder: string): string[] {
  const { file, startLine, endLine, tool = "" } = flaw.place;
  const source = blind(flaw, folder).files[file] ?? "";
  const listed = flaw.listing.tools.find(({ name }) => name === tool);
  const code = source
    .split("\n")
    .slice(startLine - 1, endLine)
    .join("\n");
  return [tool, listed ? JSON.stringify(listed, null, 2) : "", file, code, source].map((text) =>
    truncate(maskCase(text, flaw.family), CELL_LIMIT),
  );
}
