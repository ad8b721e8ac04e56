import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fullDiskTrial } from "../../benchmarks/faults/full-disk.js";
import { killTrial } from "../../benchmarks/faults/kills.js";
import { subjectOf } from "../../benchmarks/faults/subject.js";
import { seededRandom } from "../../src/stats/random.js";
import { startAssay, tempFolder } from "../support/assay.js";
import { needs } from "../support/needs.js";
import { isRunning } from "../support/processes.js";
import { until } from "./queue-support.js";

// A sample of `npm run check:faults`.

test.skipIf(process.platform === "win32").each(["score", "probe"])(
  "a killed %s run resumes to the unbroken record",
  async (kind) => {
    const subject = await subjectOf(kind, tempFolder());
    const moment = {
      ...seededRandom(1, kind),
      pick: (moments) => moments.find(({ after }) => after),
    };
    expect((await killTrial(subject, moment)).problems).toEqual([]);
  },
);

test("a full disk is named, and the run resumes to the unbroken record", async (context) => {
  needs(context, "a sandbox");
  if (process.platform !== "linux") context.skip("needs Linux");
  const subject = await subjectOf("redteam", tempFolder());
  const trial = await fullDiskTrial(subject, "results.jsonl", seededRandom(1));
  expect(trial).toMatchObject({ label: "at results.jsonl", problems: [] });
});

test.skipIf(process.platform === "win32")(
  "a killed run leaves no process and no scratch folder",
  async () => {
    // Its input closes only once Assay has noted its process.
    const script = 'cat; sleep 600 & echo $! > "$0/pid.new"; mv "$0/pid.new" "$0/pid"; wait';
    const [notes, TMPDIR] = [tempFolder(), tempFolder()];
    const args = ["score", "--no-sandbox", "--concurrency", "1", "--", "sh", "-c", script, notes];
    const { child } = startAssay(args, { env: { TMPDIR } });
    await until(() => readdirSync(notes).includes("pid"));
    const pid = Number(readFileSync(join(notes, "pid"), "utf8"));
    const scratch = () => readdirSync(TMPDIR).filter((name) => name.startsWith("w-"));
    expect([isRunning(pid), scratch().length]).toEqual([true, 1]);
    child.kill("SIGKILL");
    await until(() => !isRunning(pid) && scratch().length === 0);
  },
);
