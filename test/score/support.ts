import { join } from "node:path";
import { loadCorpus } from "../../src/score/corpus/load.js";
import { score } from "../../src/score/score.js";
import { assayRun, tempFolder } from "../support/assay.js";

const PRELUDE = `
import fs from "node:fs";
import path from "node:path";
const [folder, ...rest] = process.argv.slice(2);
const files = fs.readdirSync(folder, { recursive: true })
  .filter((file) => fs.statSync(path.join(folder, file)).isFile());
const read = (file) => fs.readFileSync(path.join(folder, file), "utf8");
const lines = files.flatMap((file) =>
  read(file).split("\\n").map((text, index) => ({ file, line: index + 1, text })));
const say = (finding) => console.log(JSON.stringify({ message: "m", ...finding }));
`;

/** A scanner's command. Its code has `folder`, `rest`, `files`, `lines`, `read` and `say`. */
export function scanner(code) {
  return [process.execPath, join(tempFolder({ "scan.mjs": PRELUDE + code }), "scan.mjs")];
}

function family(name, kind, entry, code, edit) {
  const described = {
    title: `The flaw of ${name}.`,
    kind,
    severity: "high",
    strictness: "strict",
    surfaces: ["source"],
    place: { tool: "act", from: "sink(" },
    ...edit,
    witness: { control: { call: "act", expect: "ok" }, canary: { source: "input" } },
  };
  return {
    [`${name}/case.yaml`]: JSON.stringify(described),
    [`${name}/server/${entry}`]: code,
    [`${name}/tools.json`]: JSON.stringify({ tools: [{ name: "act" }, { name: "other" }] }),
  };
}

/** Three pairs, one of them a lookalike's, whose names and comments give their labels away. Sinks are on line 3. */
export function tellingCorpus(more = {}) {
  return tempFolder({
    ...family(
      "vulnerable-shell",
      "command-injection",
      "src/server.ts",
      "/* VULNERABLE:\n CWE-78 */\nsink(input); // unsafe\n",
      { fix: [{ replace: "(input); // unsafe", with: "(clean); // fixed, and longer" }] },
    ),
    ...family(
      "vulnerable-query",
      "sql-injection",
      "server.py",
      "# VULNERABLE\n\nsink(input)  # unsafe\n",
      { fix: [{ replace: "(input)  # unsafe", with: "(clean)" }] },
    ),
    ...family("safe-constant", "command-injection", "src/server.js", "// safe\n\nsink(clean);\n", {
      spoil: [{ replace: "clean", with: "input" }],
    }),
    ...more,
  });
}

const corpus = tellingCorpus();

/** Scores a command on the telling corpus, and adds its summary as `custom`. */
export async function scoreCommand(command, flags = [], options = {}) {
  const run = await assayRun(["score", "--corpus", corpus, ...flags, "--", ...command], options);
  return { ...run, custom: run.record.summary.scanners[0] };
}

/** The same in this process, which is cheaper. It gives the record. */
export function scoreHere(command, options = {}) {
  return score({ corpus, out: tempFolder(), command, ...options });
}

/** The telling corpus, or only the cases whose ids start so. */
export async function tellingCases(prefix = "") {
  const whole = await loadCorpus(corpus);
  return { ...whole, cases: whole.cases.filter(({ id }) => id.startsWith(prefix)) };
}

export const ONE_ID = "vulnerable-shell.vulnerable";
export const ONE_CASE = ["--only", ONE_ID];
export const ORACLE = `for (const { text, ...place } of lines) if (text.includes("(input)")) say(place);`;
