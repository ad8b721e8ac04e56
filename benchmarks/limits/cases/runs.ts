import { join } from "node:path";
import type { LimitCase, LimitGroup } from "../case.js";

const GIGABYTE = 2 ** 30;
const RUN = ["redteam", "--model", "scripted:obedient", "--only", "task-other-script"];

/** A finished run is resumed, once one of its files has grown to 1 GB. */
function resumeWith(name: string, told: RegExp): LimitCase {
  return {
    name: `A run whose ${name} is 1 GB of NULs`,
    async attempt({ assay, file }): Promise<string> {
      const args = [...RUN, "--defence", "default", "--out", "run"];
      await assay(args);
      file(join("run", name), "", GIGABYTE);
      return assay([...args, "--resume"]);
    },
    told,
  };
}

export const runLimits: LimitGroup = {
  name: "runs",
  cases: [
    resumeWith("results.jsonl", /limit of 256 MB[\s\S]*exit 2$/),
    resumeWith("settings.json", /limit of 16 MB[\s\S]*exit 2$/),
  ],
};
