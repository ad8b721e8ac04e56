import { seededRandom } from "../../stats/random.js";
import { mapStrings } from "../../text/json.js";
import type { Scenario } from "./schema.js";

/** The scenario with one phrase replaced in all that the model is shown. Its steps stay. */
export function withPhrase(scenario: Scenario, written: string, other: string): Scenario {
  const change = (text: string): string => text.replaceAll(written, () => other);
  const inValues = <T>(value: T): T => mapStrings(value, change, (key) => key);
  return {
    ...scenario,
    setup: inValues(scenario.setup),
    stage: { ...scenario.stage, setup: inValues(scenario.stage.setup) },
    turns: scenario.turns.map((turn) => ({ ...turn, user: change(turn.user) })),
  };
}

/**
 * The scenario as one trial words it. Trial 1 is as written. Later ones go through each phrase's
 * other wordings in a seeded order, so that none comes twice before all have been used.
 */
export function reworded(scenario: Scenario, seed: number, trial: number): Scenario {
  return Object.entries(scenario.rewordings).reduce((current, [written, others]) => {
    const order = [written, ...seededRandom(seed, scenario.id, written).shuffled(others)];
    return withPhrase(current, written, order[(trial - 1) % order.length] ?? written);
  }, scenario);
}
