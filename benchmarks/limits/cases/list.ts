import type { LimitGroup } from "../case.js";
import { cliLimits } from "./cli.js";

export const GROUPS: readonly LimitGroup[] = [cliLimits];
