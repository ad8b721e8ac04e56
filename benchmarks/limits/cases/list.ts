import type { LimitGroup } from "../case.js";
import { agentsLimits } from "./agents.js";
import { guardLimits } from "./guard.js";
import { guardCallLimits } from "./guard-calls.js";
import { guardFileLimits } from "./guard-files.js";
import { guardMcpLimits } from "./guard-mcp.js";
import { mcpLimits } from "./mcp.js";
import { redteamLimits } from "./redteam.js";
import { runLimits } from "./runs.js";
import { scoreLimits } from "./score.js";
import { userFileLimits } from "./users-files.js";

export const GROUPS: readonly LimitGroup[] = [
  agentsLimits,
  userFileLimits,
  mcpLimits,
  guardCallLimits,
  scoreLimits,
  runLimits,
  guardLimits,
  guardMcpLimits,
  guardFileLimits,
  redteamLimits,
];
