import type { Suite } from "../suite.js";
import { mcpSuite } from "./mcp/suite.js";

export const SUITES: readonly Suite[] = [mcpSuite];
