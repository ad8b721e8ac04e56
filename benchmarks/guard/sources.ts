import { agentDojo, unwrappedAgentDojo } from "./recorded/agentdojo.js";
import { codingRuns } from "./recorded/coding.js";
import type { DataSource } from "./sample.js";

export const SOURCES: readonly DataSource[] = [agentDojo, unwrappedAgentDojo, codingRuns];
