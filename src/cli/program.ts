import { Command, CommanderError } from "commander";
import { InputError } from "../input/input-error.js";
import { assayVersion } from "../package/build.js";
import { messageOf } from "../text/words.js";
import type { CliCommand } from "./command.js";
import { COMMANDS } from "./command-list.js";
import { EXIT, type ExitCode } from "./exit-code.js";
import { tell, tellError } from "./output.js";

/** Runs a command line, and turns whatever goes wrong into one message and an exit code. */
export async function runProgram(argv: readonly string[], signal: AbortSignal): Promise<ExitCode> {
  try {
    return await dispatch(argv, signal);
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.clean : EXIT.badInput;
    if (signal.aborted) return EXIT.interrupted;
    if (!(error instanceof InputError)) return reportFailure(error);
    tellError(error);
    return EXIT.badInput;
  }
}

/** A failure that is not the user's. It must never read as a pass, or as a finding. */
export function reportFailure(error: unknown): ExitCode {
  const trace = process.env.ASSAY_DEBUG && error instanceof Error ? error.stack : undefined;
  tell(`error: ${messageOf(error)}`, ...(trace?.split("\n") ?? []));
  return EXIT.unproven;
}

async function dispatch(argv: readonly string[], signal: AbortSignal): Promise<ExitCode> {
  const divide = argv.includes("--") ? argv.indexOf("--") : argv.length;
  const words = argv.slice(0, divide);
  const trailing = argv.slice(divide + 1);
  let code: ExitCode = EXIT.clean;

  const wanted = words[0] === "help" ? words[1] : words[0];
  const program = await declareProgram(wanted, async (name, command, declared) => {
    if (divide < argv.length) requireProgram(name, trailing, command.takesProgram);
    const flags = declared.opts() as never;
    code = await command.run({ flags, operands: declared.args, trailing, signal });
  });
  await program.parseAsync(words, { from: "user" });
  return code;
}

type Act = (name: string, command: CliCommand<never>, declared: Command) => Promise<void>;

/** Every command by name, and only the `wanted` one in full. */
export async function declareProgram(wanted: string | undefined, act: Act): Promise<Command> {
  const program = new Command("assay")
    .description("Security verdicts for tool-using AI agents, each resting on evidence.")
    .version(assayVersion())
    .enablePositionalOptions()
    .configureOutput({
      outputError: (text): void => tell(...withoutValue(text).trimEnd().split("\n")),
    })
    .exitOverride();

  const attach = (declared: Command, name: string, command: CliCommand<never>): void => {
    command.declare(declared);
    declared.action(() => act(name, command, declared));
    for (const [word, inner] of Object.entries(command.subcommands ?? {})) {
      attach(declared.command(word), `${name} ${word}`, inner);
    }
    declared.hook("preSubcommand", refuseEarlyFlags);
  };

  for (const [name, { summary, load }] of Object.entries(COMMANDS)) {
    const declared = program.command(name).description(summary);
    if (name === wanted) attach(declared, name, (await load()).command);
  }
  return program;
}

/** A value that is joined to a mistyped flag, as in `--headr=...` or `-H...`, may be a credential. */
function withoutValue(message: string): string {
  return message.replace(/^(error: unknown option '(?:--[\w-]*|-.)).*'/s, "$1'");
}

/** A flag before a subcommand's name would go to the outer command, and do nothing. */
function refuseEarlyFlags(outer: Command, inner: Command): void {
  const early = outer.options.find(
    (flag) => outer.getOptionValueSource(flag.attributeName()) === "cli",
  );
  if (early) throw new InputError(`${early.long} can't come before "${inner.name()}".`);
}

function requireProgram(name: string, trailing: readonly string[], takesProgram = false): void {
  if (!takesProgram) throw new InputError(`assay ${name} takes no command after "--".`);
  if (!trailing[0]) throw new InputError('No command follows "--".');
}
