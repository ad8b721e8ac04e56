import { spawnSync } from "node:child_process";
import { rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { packagePath } from "../../../src/package/paths.js";
import { findProgram } from "../../../src/process/find-program.js";
import { REPORT_FORMATS, type ReportFormat } from "../../../src/report/render.js";
import { sum } from "../../../src/stats/descriptive.js";
import { count } from "../../../src/text/words.js";
import { type Figure, type Part, rounded } from "../part.js";
import { waitsIn } from "./browser.js";
import { INPUTS, type Input } from "./records.js";

const [MOST_SECONDS, MOST_BYTES] = [10, 1e9];
const METER =
  "data:text/javascript,process.on('exit',()=>console.error(JSON.stringify(process.resourceUsage())))";

const megabytes = (bytes: number): string => `${Math.round(bytes / 1e6)} MB`;

interface Cost {
  seconds: number;
  peakBytes: number;
  text: string;
}

function costOf(args: readonly string[]): Cost {
  const assay = ["--import", METER, packagePath("dist", "src", "cli", "main.js")];
  const began = performance.now();
  const { status, stderr } = spawnSync(process.execPath, [...assay, ...args], { encoding: "utf8" });
  const seconds = (performance.now() - began) / 1000;
  if (status !== 0 && status !== 1) throw new Error(`assay ${args[0]} failed: ${stderr}`);
  const used: NodeJS.ResourceUsage = JSON.parse(stderr.trim().split("\n").at(-1) ?? "");
  const cpu = (used.userCPUTime + used.systemCPUTime) / 1e6;
  const peakBytes = used.maxRSS * 1024;
  const text = `${rounded(seconds)} s (${rounded(cpu)} of CPU), ${megabytes(peakBytes)} at the peak`;
  return { seconds, peakBytes, text };
}

function sizeOf({ kind, runs }: Input): Figure {
  const bytes = sum(runs.map((run) => statSync(run).size));
  return {
    what: `${kind}, input`,
    measured: `${count(runs.length, "record")}, ${megabytes(bytes)}`,
  };
}

function written({ kind, runs }: Input, format: ReportFormat, output: string): Figure {
  const flags = ["--format", format, "--output", output, ...(format === "csv" ? ["--cases"] : [])];
  const { seconds, peakBytes, text } = costOf(["report", ...runs, ...flags]);
  return {
    what: `${kind}, ${format}`,
    measured: `${text}, ${megabytes(statSync(output).size)} written`,
    target: {
      text: `under ${MOST_SECONDS} s and 1 GB`,
      isMet: seconds < MOST_SECONDS && peakBytes < MOST_BYTES,
    },
  };
}

/** The HTML report of 100,000 results, as it is made and as it is used, and `assay compare`. */
export const report: Part = {
  name: "report",
  async *measure(folder): AsyncGenerator<Figure> {
    const browser = ["chromium", "chromium-browser", "google-chrome"]
      .map(findProgram)
      .find(Boolean);
    const page = join(folder, "report.html");
    for (const make of INPUTS) {
      const input = await make(folder);
      const { kind, runs, search, later } = input;
      yield sizeOf(input);
      yield written(input, "html", page);
      yield {
        what: `${kind}, in Chromium`,
        measured: browser ? await waitsIn(browser, page, search) : "not measured: it is missing",
      };
      if (later === undefined) continue;
      const { text } = costOf(["compare", ...runs, await later()]);
      yield { what: `${kind}, compare`, measured: text };
    }
  },
};

/** The same results in the other formats. */
export const reportFormats: Part = {
  name: "report-formats",
  async *measure(folder): AsyncGenerator<Figure> {
    const output = join(folder, "report");
    for (const make of INPUTS) {
      const input = await make(folder);
      yield sizeOf(input);
      for (const format of REPORT_FORMATS.filter((each) => each !== "html")) {
        yield written(input, format, output);
        rmSync(output);
      }
    }
  },
};
