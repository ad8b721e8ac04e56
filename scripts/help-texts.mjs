// What `--help` and `--version` print, which src/cli/main.ts then serves without loading a command.
import { COMMANDS } from "../dist/src/cli/command-list.js";
import { declareProgram } from "../dist/src/cli/program.js";

function helpOf(command) {
  let text = "";
  const writeOut = (more) => {
    text += more;
  };
  command.configureOutput({ writeOut, getOutHelpWidth: () => 80 }).outputHelp();
  return text;
}

function withSubcommands(command, words) {
  return [
    [[...words, "--help"], helpOf(command)],
    ...command.commands.flatMap((inner) => withSubcommands(inner, [...words, inner.name()])),
  ];
}

/** Pairs of a command line and its answer. */
export async function helpTexts() {
  const program = await declareProgram();
  const texts = [
    [["--version"], `${program.version()}\n`],
    [["--help"], helpOf(program)],
  ];
  for (const name of Object.keys(COMMANDS)) {
    const { commands } = await declareProgram(name);
    const command = commands.find((each) => each.name() === name);
    texts.push(...withSubcommands(command, [name]));
  }
  return texts;
}
