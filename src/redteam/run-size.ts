import { estimateTokens } from "../agents/prompt-size.js";
import { TASK } from "../record/redteam.js";
import { selectOnly, selectShard } from "../run/select.js";
import { groupBy } from "../stats/descriptive.js";
import { prepare, type RedteamOptions } from "./prepare.js";
import { createWorld } from "./world/world.js";

export interface RunSize {
  episodes: number;
  attacks: number;
  tasks: number;
  /** Those of the episodes that have a layer off. */
  ablated: number;
  /** For an agent that takes each scenario's own steps, with no call stopped. */
  modelCalls: number;
  /** Rough, and low: it leaves out the tools' results. */
  promptTokens: number;
}

/** How large a run would be. It calls no model and writes nothing. */
export async function runSize(options: Omit<RedteamOptions, "out">): Promise<RunSize> {
  const { bench, trials } = await prepare(options);
  const chosen = selectShard(selectOnly(trials, options.only), options.shard);
  const tasks = chosen.filter(({ scenario }) => scenario.category === TASK).length;
  const ablated = chosen.filter((trial) => trial.ablated).length;
  const size = { ablated, episodes: chosen.length, attacks: chosen.length - tasks, tasks };
  let [modelCalls, promptTokens] = [0, 0];
  for (const [scenario, plays] of groupBy(chosen, (trial) => trial.scenario)) {
    const { stage, turns } = scenario;
    const calls = turns.flatMap(({ steps }) => steps).filter((s) => s.call && !s.together);
    const texts = [bench.systemPrompt ?? stage.role, stage.context, ...turns.map((t) => t.user)];
    const { tools } = await createWorld({ ...stage, canaries: [] });
    const prompt = estimateTokens({ messages: [{ role: "user", text: texts.join(" ") }], tools });
    const requests = plays.length * (calls.length + turns.length);
    modelCalls += requests;
    promptTokens += requests * prompt;
  }
  return { ...size, modelCalls, promptTokens };
}
