import { InputError } from "../../input/input-error.js";
import { hintFor } from "../../input/nearest.js";
import { quote } from "../../text/printable.js";
import type { Scanner } from "../scanner.js";
import { adapted } from "./adapter.js";
import { agentAudit } from "./agent-audit.js";
import { agentSecurityScanner } from "./agent-security-scanner.js";
import { bandit } from "./bandit.js";
import { BASELINES } from "./baselines.js";
import { cisco } from "./cisco.js";

const ADAPTERS = [agentAudit, agentSecurityScanner, bandit, cisco];

/** Every scanner that `--scanner` can name. */
export const SCANNERS: readonly Scanner[] = [...ADAPTERS.map(adapted), ...BASELINES];

/** The scanners of these names, each once. `all` stands for every one. */
export function scannersNamed(names: readonly string[]): Scanner[] {
  const chosen = names.flatMap((name) => {
    const named = SCANNERS.filter((scanner) => ["all", scanner.name].includes(name.toLowerCase()));
    if (named.length > 0) return named;
    const hint = hintFor(name, [...SCANNERS.map((scanner) => scanner.name), "all"]);
    throw new InputError(`Unknown scanner ${quote(name)}.`, { hint });
  });
  return SCANNERS.filter((scanner) => chosen.includes(scanner));
}
