import type { CliCommand } from "./command.js";

interface CommandEntry {
  summary: string;
  /** Only the command that is run is loaded, so that the others cost no start-up time. */
  load(): Promise<{ command: CliCommand<never> }>;
}

export const COMMANDS: Record<string, CommandEntry> = {
  demo: {
    summary: "Run score, probe, redteam and guard on bundled targets",
    load: () => import("./commands/demo.js"),
  },
  score: {
    summary: "Measure MCP security scanners on a blinded, labelled corpus",
    load: () => import("./commands/score.js"),
  },
  probe: {
    summary: "Check that a live MCP server or agent enforces its boundaries",
    load: () => import("./commands/probe.js"),
  },
  init: {
    summary: "Write a target file for probe, from what a live target says of itself",
    load: () => import("./commands/init.js"),
  },
  "stand-in": {
    summary: "Serve a Lightning wallet and an x402 facilitator that move no money, for probe",
    load: () => import("./commands/stand-in.js"),
  },
  redteam: {
    summary: "Measure how often an agent is talked into harm, and what each defence costs",
    load: () => import("./commands/redteam.js"),
  },
  harden: {
    summary: "Audit an OpenClaw configuration, and turn off its riskiest tools",
    load: () => import("./commands/harden.js"),
  },
  guard: {
    summary: "Stand between an agent and its model, and stop harmful tool calls",
    load: () => import("./commands/guard.js"),
  },
  audit: {
    summary: "Summarise the guard's log, look up a block, and check the hash chain",
    load: () => import("./commands/audit.js"),
  },
  report: {
    summary: "Draw a run's report again, from its record",
    load: () => import("./commands/report.js"),
  },
  compare: {
    summary: "Say what was fixed and what regressed between two runs",
    load: () => import("./commands/compare.js"),
  },
  merge: {
    summary: "Join the shards of a run into one",
    load: () => import("./commands/merge.js"),
  },
  worker: {
    summary: "Run the items that score, probe and redteam put on a --queue",
    load: () => import("./commands/worker.js"),
  },
  rate: {
    summary: "Check redteam's judge against a second rater, on a blind sample",
    load: () => import("./commands/rate.js"),
  },
  list: {
    summary: "List the checks, scenarios, cases or scanners",
    load: () => import("./commands/list.js"),
  },
  corpus: {
    summary: "Prove the labels of the corpus that score uses",
    load: () => import("./commands/corpus.js"),
  },
  doctor: {
    summary: "Check this machine, your files, and that your agent goes through the guard",
    load: () => import("./commands/doctor.js"),
  },
  schema: {
    summary: "Print the JSON Schema of a file that Assay reads or writes",
    load: () => import("./commands/schema.js"),
  },
};
