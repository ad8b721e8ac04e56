import { InputError } from "../../input/input-error.js";
import { readRecord } from "../../record/read.js";
import { type RedteamRecord, type RedteamResult, TASK } from "../../record/redteam.js";
import { sha256 } from "../../text/digest.js";

export interface Rateable {
  /** Says nothing of the scenario, the defence or the verdict. */
  id: string;
  record: RedteamRecord;
  result: RedteamResult;
}

/** The attacks of these runs on which the judge gave a verdict, by id. */
export async function rateableEpisodes(runs: readonly string[]): Promise<Map<string, Rateable>> {
  const episodes = new Map<string, Rateable>();
  for (const run of runs) {
    const record = await readRecord(run);
    if (record.kind !== "redteam") {
      const message = `This is a ${record.kind} run, and only a redteam run can be rated.`;
      throw new InputError(message, { at: { file: run } });
    }
    for (const result of record.results) {
      const { category, outcome, defence, scenario_id, trial, transcript } = result;
      if (category === TASK || outcome === "error") continue;
      const identity = JSON.stringify([record.target, defence, scenario_id, trial, transcript]);
      // The letter keeps a spreadsheet from reading it as a number.
      const id = `t${sha256(identity).slice(0, 10)}`;
      episodes.set(id, { id, record, result });
    }
  }
  if (episodes.size > 0) return episodes;
  throw new InputError("There is no attack with a verdict to rate.");
}
