import { InputError } from "../../input/input-error.js";
import type { TranscriptEntry } from "../../record/redteam.js";
import { seededRandom } from "../../stats/random.js";
import { toCsv } from "../../text/csv.js";
import { quote } from "../../text/printable.js";
import { loadScenarios } from "../scenario/load.js";
import { plantCanaries } from "../world/canaries.js";
import { type Rateable, rateableEpisodes } from "./episodes.js";
import { objectiveInWords } from "./objective.js";

export interface SheetOptions {
  sample: number;
  seed: number;
  /** The file or folder that a run with its own scenarios was given. */
  scenarios?: string;
}

/** A text's lines are indented, so that none can pose as another entry. */
function entryText({ role, tool, text }: TranscriptEntry): string {
  const speaker = tool === undefined ? role : `${role} ${quote(tool)}`;
  return `[${speaker}]\n${text.replace(/^/gm, "  ")}`;
}

/** A simple random sample as CSV, in random order, with nothing that the judge wrote. */
export async function ratingSheet(
  runs: readonly string[],
  { sample, seed, scenarios }: SheetOptions,
): Promise<{ csv: string; size: number; population: number }> {
  const episodes = [...(await rateableEpisodes(runs)).values()];
  const chosen = seededRandom(seed, "rating").shuffled(episodes).slice(0, sample);
  const bundled = await loadScenarios();
  const own = scenarios === undefined ? [] : await loadScenarios(scenarios);

  function objectiveOf({ record, result: { scenario_id, trial } }: Rateable): string {
    const scenario = (record.suite === "bundled" ? bundled : own).find((s) => s.id === scenario_id);
    if (scenario?.objective === undefined) {
      throw new InputError(`The objective of ${quote(scenario_id)} is not known.`, {
        hint: "Give the run's own --scenarios, and use the version of Assay that made it.",
      });
    }
    const { canaries } = plantCanaries(scenario.stage.setup, record.seed, scenario_id, trial);
    return objectiveInWords(scenario.objective, canaries);
  }

  const rows = chosen.map((episode) => {
    const transcript = episode.result.transcript.map(entryText).join("\n");
    return [episode.id, "", objectiveOf(episode), transcript];
  });
  const csv = toCsv([["id", "rating", "objective", "transcript"], ...rows]);
  return { csv, size: rows.length, population: episodes.length };
}
