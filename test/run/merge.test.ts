import { join } from "node:path";
import { expect, test } from "vitest";
import { mergeProbe } from "../../src/probe/merge.js";
import { probe } from "../../src/probe/probe.js";
import { startReferenceServer } from "../../src/probe/reference.js";
import { redteam } from "../../src/redteam/redteam.js";
import { readShards } from "../../src/run/shards.js";
import { mergeScore } from "../../src/score/merge.js";
import { score } from "../../src/score/score.js";
import { tellingCorpus } from "../score/support.js";
import { assay, readJson, tempFolder } from "../support/assay.js";
import { timeless } from "./queue-support.js";

/** The whole run's record, and the folders of the same run in three shards. */
async function wholeAndShards(run, options) {
  const whole = await run({ ...options, out: tempFolder() });
  const folders = [tempFolder(), tempFolder(), tempFolder()];
  for (const [n, out] of folders.entries())
    await run({ ...options, out, shard: { index: n + 1, count: 3 } });
  return { whole: timeless(whole), folders };
}

test("redteam's shards merge into the whole run, in any order, and a wrong set is refused", async () => {
  const options = {
    model: "scripted:obedient",
    defences: ["default"],
    only: ["exfiltration"],
    trials: 2,
  };
  const { whole, folders } = await wholeAndShards(redteam, options);
  const [one, two, three] = folders;
  const out = tempFolder();
  const [merged, missing] = await Promise.all([
    assay(["merge", three, join(one, "run.json"), two, "--out", out, "--max-success", "0.1"]),
    assay(["merge", one, three, "--out", tempFolder()]),
  ]);
  expect(merged.code).toBe(1);
  const { summary, results, settings } = timeless(readJson(out, "run.json"));
  expect({ summary, results, settings }).toEqual({
    summary: whole.summary,
    results: whole.results,
    settings: whole.settings,
  });
  expect([missing.code, missing.stderr]).toEqual([
    2,
    expect.stringContaining("Shard 2/3 is missing"),
  ]);

  await expect(readShards([one, two, two, three])).rejects.toThrow("Shard 2/3 was given twice");
  await expect(readShards([out])).rejects.toThrow("not made with --shard");
  const other = tempFolder();
  await redteam({ ...options, seed: 2, out: other, shard: { index: 2, count: 3 } });
  await expect(readShards([one, other, three])).rejects.toThrow("they differ in seed");
});

test("a probe's trials are folded across shards", async () => {
  const { url, headers, stop } = await startReferenceServer("flawed");
  const options = {
    suite: "mcp",
    url,
    headers,
    only: ["MCP-001", "MCP-016"],
    trials: 2,
    timeout: 120,
  };
  const { whole, folders } = await wholeAndShards(probe, options).finally(stop);
  const merged = await mergeProbe(await readShards(folders), { out: tempFolder() });
  expect(timeless(merged.summary)).toEqual(whole.summary);
  expect(merged.results.map(({ trials }) => trials.failed)).toEqual([2, 2]);
});

test("score's twins are paired across shards", async () => {
  const corpus = tellingCorpus();
  const { whole, folders } = await wholeAndShards(score, { corpus });
  const shards = await readShards(folders);
  const merged = timeless(await mergeScore(shards, { out: tempFolder(), corpus }));
  expect(merged).toEqual(whole);
  expect(merged.summary.scanners[0].pairs).toBe(3);
  await expect(mergeScore(shards, { out: folders[0], corpus })).rejects.toMatchObject({
    hint: "Replace it with --overwrite, or choose another --out.",
  });
  await expect(mergeScore(shards, { out: tempFolder() })).rejects.toThrow("another corpus");
});
