import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { COMMANDS } from "../../src/cli/command-list.js";
import { packagePath } from "../../src/package/paths.js";
import { type Figure, interleave, median, type Part, ratioOf, timed } from "./part.js";

const ROUNDS = 31;
const BIN = packagePath("dist/src/cli/main.js");
const HELPS = Object.keys(COMMANDS).map((name) => `${name} --help`);

/** Reading extra certificates can triple Node's own start-up, which would flatter the ratio. */
const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined, NODE_OPTIONS: undefined };

function timeOfNode(...args: string[]): () => Promise<number> {
  return (): Promise<number> => timed(() => promisify(execFile)(process.execPath, args, { env }));
}

export const startUp: Part = {
  name: "start-up",
  async *measure(): AsyncIterable<Figure> {
    const lines = ["--help", "--version", ...HELPS];
    const samples = await interleave<string, number>(ROUNDS, {
      node: timeOfNode("-e", "0"),
      ...Object.fromEntries(lines.map((line) => [line, timeOfNode(BIN, ...line.split(" "))])),
    });
    const timeOf = (line: string): number => median(samples[line] ?? []);
    const figure = (line: string, note = ""): Figure => ({
      what: `assay ${line}${note}, over node -e 0`,
      measured: ratioOf(timeOf(line), timeOf("node"), "ms"),
      target: { text: "at most 2", isMet: timeOf(line) <= 2 * timeOf("node") },
    });
    yield figure("--help");
    yield figure("--version");
    const slowest = HELPS.reduce((worst, line) => (timeOf(line) > timeOf(worst) ? line : worst));
    yield figure(slowest, ` (the slowest of ${HELPS.length} commands)`);
  },
};
