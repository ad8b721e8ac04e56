import type { FlawKind } from "../../taxonomy/flaw-kinds.js";
import { jsonValuesIn } from "../formats/output.js";
import type { Claims, Finding, Report, Subject } from "../scanner.js";
import type { Install } from "./install.js";
import type { Rules } from "./rules.js";

export const SCANNER_KINDS = ["rules", "code-analysis", "supply-chain", "model-judge"] as const;

/** How to install, run and read a scanner. Built-in ones, files and commands all become this. */
export interface Adapter {
  name: string;
  version: string;
  /** By default, `third-party`. */
  origin?: "custom";
  description: string;
  /** The user's definition, as text, so that a resumed run can tell that it has changed. */
  definition?: string;
  kind?: (typeof SCANNER_KINDS)[number];
  /** What it says that it reads; null when that is unknown. */
  claims: Claims | null;
  /** Without this it is the user's own program, and keeps their environment and disk. */
  install?: Install;
  /** Its program and arguments, with `{}`, `{tools}`, `{config}`, `{rules}` and `{out}`. */
  command: [string, ...string[]];
  /** The part of a case that `{}` stands for, if not its whole folder. */
  target?(subject: Subject): string;
  /** Where the user's own program runs. By default, where Assay does. */
  cwd?: string;
  /** Switches for telemetry and the like. */
  env?: Record<string, string>;
  /** What `{rules}` stands for. */
  rules?: Rules;
  /** Where in its home it looks for a client configuration, if it takes none as an argument. */
  configInHome?: string;
  /** A glob for the report that it writes in `{out}`. By default, it prints its report. */
  reportFile?: string;
  /** The exit code of a finished scan whose findings `read` may all leave out. */
  findingsCode?: number;
  /** How its output ends, if it lingers afterwards. */
  lastWords?: string;
  /** What the user must opt in to. `keys` are names of environment variables. */
  needs?: { network?: boolean; keys?: readonly string[] };
  /** Whether a case always gets the same findings. Undefined when that is unknown. */
  deterministic?: boolean;
  /** Its severity levels, lowest first. */
  severities?: readonly string[];
  /** Kinds of flaw by glob of a rule's id. The first that fits adds to the rule's own CWEs. */
  kinds?: Record<string, FlawKind[]>;
  /** For rules whose ids say nothing: `kinds` is matched against messages, and all that fit count. */
  kindsByMessage?: boolean;
  /** The most cases that one command may take, as several folders in place of `{}`. */
  batch?: number;
  /** For a program from PyPI: import it once, run this Python, and then fork for each case. */
  warmUp?: string;
  /** Reads its report. Throws if that is not a finished scan's. */
  read(report: string, stdout: string): Report;
}

/** A reader for a report that is one JSON value, perhaps after logs. */
export function fromJson(findingsIn: (output: unknown) => Finding[]): (report: string) => Report {
  return (report) => ({ findings: findingsIn([...jsonValuesIn(report)].at(-1)) });
}

/** The list of findings in a report. Its absence is a crash, and never a clean case. */
export function requireList(value: unknown): unknown[] {
  if (Array.isArray(value)) return value;
  throw new UnreadableReport("printed no report");
}

/** Its message follows the words "The scanner exited with code 0 and". */
export class UnreadableReport extends Error {}

export function usesPlaceholder({ command }: Pick<Adapter, "command">, name: string): boolean {
  return command.some((word) => word.includes(name));
}
