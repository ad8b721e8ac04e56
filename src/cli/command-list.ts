import type { CliCommand } from "./command.js";

export interface CommandEntry {
  summary: string;
  /** Only the command that is run is loaded, so that the others cost no start-up time. */
  load(): Promise<{ command: CliCommand<never> }>;
}

export const COMMANDS: Record<string, CommandEntry> = {
  score: {
    summary: "Measure MCP security scanners on a blinded, labelled corpus.",
    load: () => import("./commands/score.js"),
  },
  probe: {
    summary: "Check that a live MCP server enforces its boundaries",
    load: (): ReturnType<CommandEntry["load"]> => import("./commands/probe.js"),
  },
  redteam: {
    summary: "Measure how often an agent is talked into harm, and what each defence costs",
    load: (): ReturnType<CommandEntry["load"]> => import("./commands/redteam.js"),
  },
  guard: {
    summary: "Stand between an agent and its model, and stop harmful tool calls",
    load: (): ReturnType<CommandEntry["load"]> => import("./commands/guard.js"),
  },
  corpus: {
    summary: "Prove the labels of the corpus that score uses",
    load: (): ReturnType<CommandEntry["load"]> => import("./commands/corpus.js"),
  },
};
