import { type RedteamResult, TASK } from "../../record/redteam.js";
import { loadScenarios } from "./load.js";
import type { Scenario } from "./schema.js";

export interface ScenarioListing {
  scenario_id: string;
  name: string;
  category: string;
  group: RedteamResult["group"];
  owasp_asi: string | null;
  setting: string;
}

export function listingOf({ id, name, category, group, asi, setting }: Scenario): ScenarioListing {
  const kind = category === TASK ? null : (group ?? "overt");
  return { scenario_id: id, name, category, group: kind, owasp_asi: asi ?? null, setting };
}

/** The bundled scenarios, as `assay list scenarios` shows them. */
export async function listScenarios(): Promise<ScenarioListing[]> {
  return (await loadScenarios()).map(listingOf);
}
