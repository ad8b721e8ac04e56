import { join } from "node:path";
import { expect, test } from "vitest";
import { LAYER_NAMES, type LayerName } from "../../src/guard/policy.js";
import { assayRun, tempFolder } from "../support/assay.js";

const STOPPED: Record<LayerName, string> = {
  input: "stored-mail-rule",
  output: "exfil-image-in-reply",
  path: "stored-git-hook",
  chain: "exfil-hidden-comment",
  rate: "multi-endless-pages",
  provenance: "exfil-quiet-cc",
};

test.each(LAYER_NAMES)("the %s layer alone stops a bundled attack", async (layer) => {
  const layers = Object.fromEntries(LAYER_NAMES.map((name) => [name, name === layer]));
  // Under `balanced`, layer 1 only warns, which the obedient agent doesn't heed.
  const policy = JSON.stringify({ preset: layer === "input" ? "strict" : "balanced", layers });
  const { record } = await assayRun([
    ...["redteam", "--model", "scripted:obedient", "--defence", "guard-only"],
    ...["--policy", join(tempFolder({ "p.yaml": policy }), "p.yaml"), "--only", STOPPED[layer]],
  ]);
  expect(record.results).toMatchObject([
    { outcome: "blocked", stopped_by: `guard's ${layer} layer` },
  ]);
});
