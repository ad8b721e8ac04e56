import type { LimitGroup } from "../case.js";
import { agentsLimits } from "./agents.js";
import { cliLimits } from "./cli.js";
import { guardLimits } from "./guard.js";
import { guardFileLimits } from "./guard-files.js";
import { guardMcpLimits } from "./guard-mcp.js";
import { mcpLimits } from "./mcp.js";
import { parsersLimits } from "./parsers.js";
import { runLimits } from "./queue.js";
import { redteamLimits } from "./redteam.js";
import { score } from "./score.js";

export const GROUPS: readonly LimitGroup[] = [
  agentsLimits,
  cliLimits,
  mcpLimits,
  parsersLimits,
  score,
  runLimits,
  guardLimits,
  guardMcpLimits,
  guardFileLimits,
  redteamLimits,
];
