import type { Command } from "commander";
import type { ExitCode } from "./exit-code.js";

/** What a command is called with. */
export interface Invocation<Flags> {
  flags: Flags;
  operands: string[];
  /** The words after `--`. */
  trailing: string[];
  /** Aborts on Ctrl-C or SIGTERM. */
  signal: AbortSignal;
}

/** What each file in `commands/` exports as `command`. */
export interface CliCommand<Flags> {
  /** Adds the command's operands, flags and help. */
  declare(command: Command): void;
  /** Whether it takes a program after `--`. */
  takesProgram?: boolean;
  /** Commands of its own, such as `assay guard replay`. */
  subcommands?: Record<string, CliCommand<never>>;
  run(invocation: Invocation<Flags>): Promise<ExitCode>;
}
