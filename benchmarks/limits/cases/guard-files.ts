// The guard's audit log and its recordings.
import { appendFileSync } from "node:fs";
import { MEGABYTE } from "../../../src/input/bounded.js";
import { sha256 } from "../../../src/text/digest.js";
import type { LimitCase, LimitGroup } from "../case.js";

const GIGABYTE = 1024 * MEGABYTE;
const START = { type: "start", format: 1, time: "" };
const MESSAGE = { type: "message", id: 0, message: { role: "user", text: "Hello." } };

function linesOf(values: readonly object[]): string {
  return values.map((value) => `${JSON.stringify(value)}\n`).join("");
}

function entryWithError(code: number): object {
  const entry = {
    ...{ format: 1, time: "", route: "", mode: "enforce", outcome: "failed", checked: {} },
    ...{ findings: [], blocks: [], error: { code: `e${code}`, message: "" }, prev: null },
  };
  return { ...entry, hash: sha256(JSON.stringify(entry)) };
}

function turn(id: number, messages: readonly unknown[]): object {
  const facts = { time: "", client: "", own_files: [], tools: [], replies: [], verdicts: [] };
  return { type: "turn", id, messages, screened: false, exact: true, ...facts };
}

function replaying(text: () => string, size?: number): LimitCase["attempt"] {
  return (bench) => bench.assay(["guard", "replay", bench.file("r.jsonl", text(), size)]);
}

export const guardFileLimits: LimitGroup = {
  name: "guard-files",
  cases: [
    {
      name: "A log with a line of 1 GB",
      attempt: (bench) => bench.assay(["audit", bench.file("a.jsonl", '{"format":1,', GIGABYTE)]),
      told: /longer than the limit of 256 MB.*exit 2/s,
    },
    {
      name: "That log given to the guard",
      attempt(bench): Promise<string> {
        const log = bench.file("a.jsonl", '{"format":1,', GIGABYTE);
        return bench.assay(["guard", "--judge-only", "--port", "0", "--audit", log]);
      },
      told: /last 64 MB hold no whole entry.*exit 2/s,
    },
    {
      name: "A log of 50,000 different errors",
      attempt(bench): Promise<string> {
        const entries = Array.from({ length: 50_000 }, (_, code) => entryWithError(code));
        return bench.assay(["audit", bench.file("a.jsonl", linesOf(entries))]);
      },
      told: /limit of 10000 different rules and errors.*exit 2/s,
    },
    {
      name: "A recording with a line of 1 GB",
      attempt: replaying(() => linesOf([START]), GIGABYTE),
      told: /longer than the limit of 256 MB.*exit 2/s,
    },
    {
      name: "A recording whose turns double 40 times",
      attempt: replaying(() => {
        const doubled = Array.from({ length: 40 }, (_, id) =>
          turn(id + 1, Array(2).fill({ turn: id, from: 0, count: 2 ** id })),
        );
        return linesOf([START, MESSAGE, turn(0, [0]), ...doubled]);
      }),
      told: /limit of 100000 messages or tools in a turn.*exit 2/s,
    },
    {
      name: "A recording that copies a long turn 10,000 times",
      attempt: replaying(() => {
        const copies = Array.from({ length: 10_000 }, (_, id) =>
          turn(id + 1, [{ turn: 0, from: 0, count: 100_000 }]),
        );
        return linesOf([START, MESSAGE, turn(0, Array(100_000).fill(0)), ...copies]);
      }),
      told: /limit of 8200000 references.*exit 2/s,
    },
    {
      name: "A recording of 400 MB with one start",
      attempt(bench): Promise<string> {
        const file = bench.file("r.jsonl", linesOf([START]));
        const message = { role: "user", text: "a".repeat(MEGABYTE) };
        for (let id = 0; id < 400; id++)
          appendFileSync(file, linesOf([{ ...MESSAGE, id, message }]));
        return bench.assay(["guard", "replay", file]);
      },
      told: /limit of 384 MB since its last start.*exit 2/s,
    },
    {
      name: "A recording of a million torn lines",
      attempt: replaying(() => linesOf([START]) + '{"type":"tu\n'.repeat(1e6)),
      told: /limit of 10000 lines that were cut short.*exit 2/s,
    },
  ],
};
