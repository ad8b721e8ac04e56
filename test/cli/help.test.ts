import { Command } from "commander";
import { expect, onTestFinished, test, vi } from "vitest";
import { COMMANDS } from "../../src/cli/command-list.js";
import { runProgram } from "../../src/cli/program.js";
import { showProgress } from "../../src/cli/progress.js";
import { assay, readJson, root } from "../support/assay.js";

function expectExamples(name, command) {
  let help = "";
  const declared = new Command(name).configureOutput({
    writeOut(text) {
      help += text;
    },
    getOutHasColors: () => true,
  });
  command.declare(declared);
  declared.outputHelp();
  expect(help).not.toContain("\x1b");

  const inner = Object.entries(command.subcommands ?? {});
  const examples = (help.split(/^Examples?:$/m)[1] ?? "")
    .split("\n")
    .filter((line) => line.includes(`assay ${name}`))
    .filter((line) => !inner.some(([word]) => line.includes(`assay ${name} ${word}`)));
  expect(examples, `examples of assay ${name}`).not.toEqual([]);
  const used = examples.flatMap((line) => line.split(" -- ")[0].match(/(?<= )--[\w-]+/g) ?? []);
  expect(declared.options.map(({ long }) => long)).toEqual(expect.arrayContaining(used));
  for (const [word, subcommand] of inner) expectExamples(`${name} ${word}`, subcommand);
}

test.each(Object.keys(COMMANDS))("assay %s has examples, whose flags exist", async (name) => {
  expectExamples(name, (await COMMANDS[name].load()).command);
});

test.each([
  { where: "a pipe", isTTY: false, term: "xterm" },
  { where: "a dumb terminal", isTTY: true, term: "dumb" },
])("progress on $where is plain lines", ({ isTTY, term }) => {
  let said = "";
  const write = (text) => {
    said += text;
  };
  vi.spyOn(process, "stderr", "get").mockReturnValue({ isTTY, write });
  vi.stubEnv("TERM", term);
  onTestFinished(() => {
    vi.restoreAllMocks();
    vi.unstubAllEnvs();
  });
  const progress = showProgress("probe");
  progress.update({ done: 1, total: 4, errors: 0 });
  progress.stop();
  expect(said).toBe("probe: 1 of 4 done\n");
});

test("the help that the build stored is what the program prints", async () => {
  const stored = readJson(root, "dist/help.json");
  expect(stored.map(([words]) => words.join(" "))).toEqual(
    expect.arrayContaining(["--help", "--version", "probe --help", "guard replay --help"]),
  );
  let printed = "";
  const write = (text) => {
    printed += text;
  };
  vi.spyOn(process, "stdout", "get").mockReturnValue({ write });
  onTestFinished(() => vi.restoreAllMocks());
  for (const [words, text] of stored) {
    printed = "";
    expect(await runProgram(words, new AbortController().signal)).toBe(0);
    expect(printed).toBe(text);
  }
});

test("stored help is served, but not for a flag of the command after --", async () => {
  const [, text] = readJson(root, "dist/help.json").find(([[name]]) => name === "demo");
  expect(await assay(["demo", "-h"])).toMatchObject({ code: 0, stdout: text, stderr: "" });
  expect(await assay(["demo", "--", "--help"])).toMatchObject({ code: 2, stdout: "" });
});
