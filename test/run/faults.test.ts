import { expect, test } from "vitest";
import { fullDiskTrial } from "../../benchmarks/faults/full-disk.js";
import { killTrial } from "../../benchmarks/faults/kills.js";
import { subjectOf } from "../../benchmarks/faults/subject.js";
import { seededRandom } from "../../src/stats/random.js";
import { tempFolder } from "../support/assay.js";
import { needs } from "../support/needs.js";

// A sample of `npm run check:faults`.

test.skipIf(process.platform === "win32").each(["score", "probe", "redteam"])(
  "a killed %s run leaves nothing running, and resumes to the unbroken record",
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
