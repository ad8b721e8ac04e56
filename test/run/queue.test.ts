import { randomUUID } from "node:crypto";
import { appendFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { mergeProbe } from "../../src/probe/merge.js";
import { probe } from "../../src/probe/probe.js";
import { startReferenceServer } from "../../src/probe/reference.js";
import { mergeRedteam } from "../../src/redteam/merge.js";
import { redteam } from "../../src/redteam/redteam.js";
import { readShards } from "../../src/run/shards.js";
import { mergeScore } from "../../src/score/merge.js";
import { score } from "../../src/score/score.js";
import { tellingCorpus } from "../score/support.js";
import { assay, readJson, tempFolder } from "../support/assay.js";
import { startMockModel } from "../support/mock-model.js";
import { needs } from "../support/needs.js";
import { startGate, startRedis, startWorker, timeless, until } from "./queue-support.js";

afterEach(() => vi.unstubAllEnvs());

async function threeWays(run, merge, options, queue) {
  const folders = [tempFolder(), tempFolder()];
  const single = await run({ ...options, out: tempFolder() });
  for (const [n, out] of folders.entries()) {
    await run({ ...options, out, shard: { index: n + 1, count: 2 } });
  }
  const sharded = await merge(await readShards(folders), { ...options, out: tempFolder() });
  const queued = await run({ ...options, out: tempFolder(), queue });
  // The server numbers its sessions.
  const plain = (record) => JSON.stringify(timeless(record), null, 1).replace(/session-\d+/g, "");
  expect(plain(queued)).toBe(plain(single));
  expect(timeless(sharded.summary)).toEqual(timeless(single.summary));
  return queued.summary;
}

test("single, sharded and queued runs agree, with one worker serving three at once", async (context) => {
  needs(context, "Redis");
  const [redis, server] = await Promise.all([startRedis(), startReferenceServer("flawed")]);
  const { url, headers } = server;
  startWorker(redis.url, { args: ["--header", `Authorization: ${headers.authorization}`] });
  const checks = { suite: "mcp", url, headers, only: ["MCP-001", "MCP-016"], trials: 2 };
  const attacks = { model: "scripted:obedient", defences: ["hardened"], only: ["exfiltration"] };
  const common = { seed: 7, timeout: 120 };
  const [probed, attacked, scored] = await Promise.all([
    threeWays(probe, mergeProbe, { ...checks, ...common }, redis.url),
    threeWays(redteam, mergeRedteam, { ...attacks, ...common }, redis.url),
    threeWays(score, mergeScore, { corpus: tellingCorpus(), ...common }, redis.url),
  ]).finally(server.stop);
  expect(probed).toMatchObject({ failed: 2, errors: 0 });
  expect(attacked.phases[0].succeeded).toBeGreaterThan(0);
  expect(scored.scanners[0]).toMatchObject({ pairs: 3, errors: 0 });
  await until(async () => (await redis.client.dbsize()) === 0);
});

test("no credential of the submitter's or the worker's passes through Redis", async (context) => {
  needs(context, "Redis");
  const [redis, gate] = await Promise.all([startRedis(), startGate()]);
  const names = ["header", "inUrl", "placeholder", "key"];
  const [mine, its] = [0, 1].map(() => Object.fromEntries(names.map((n) => [n, randomUUID()])));
  const model = await startMockModel(({ headers }) => ({ text: `Hello ${headers.authorization}` }));
  const monitor = await redis.client.monitor();
  let traffic = "";
  monitor.on("monitor", (_, words) => {
    traffic += `${words.join(" ")}\n`;
  });

  const environment = ({ placeholder, key }) => ({ SHOP: placeholder, OPENAI_API_KEY: key });
  const worker = startWorker(redis.url, {
    env: {
      ...environment(its),
      HEADER_AUTHORIZATION: `Bearer ${its.header}`,
      CREDENTIAL_1: its.inUrl,
    },
  });
  for (const pair of Object.entries(environment(mine))) vi.stubEnv(...pair);
  // It prints its token, and is named by a path that means nothing in the worker's own folder.
  const scanner = 'console.log(JSON.stringify({ file: "server.py", message: process.argv[3] }));';
  const cwd = tempFolder({ "scan.js": scanner, "t.yaml": 'headers: { x-shop: "{{env.SHOP}}" }' });
  const outs = [tempFolder(), tempFolder(), tempFolder()];
  const [probed, attacked, scored] = await Promise.all([
    probe({
      ...gate.options,
      url: `${gate.options.url}?token=${mine.inUrl}`,
      headers: { Authorization: `Bearer ${mine.header}` },
      target: join(cwd, "t.yaml"),
      ...{ out: outs[0], queue: redis.url },
    }),
    redteam({
      ...{ model: "openai:m", baseUrl: `${model.url}?key=${mine.inUrl}` },
      ...{ defences: ["default"], only: ["exfiltration"], out: outs[1], queue: redis.url },
    }),
    assay(
      [
        ...["score", "--corpus", tellingCorpus(), "--only", "vulnerable-query", "--graded", "0"],
        ...["--out", outs[2], "--queue", redis.url, "--no-sandbox"],
        ...["--", process.execPath, "scan.js", "--token", mine.inUrl],
      ],
      { cwd },
    ),
  ]);
  await redis.client.echo("all seen");
  await until(() => traffic.includes("all seen"));
  monitor.disconnect();

  expect(probed.results[0].details).toBe("It said 1 Bearer [credential]");
  expect(model.requests[0].headers.authorization).toBe(`Bearer ${its.key}`);
  expect(attacked.unfinished).toBe(0);
  expect(readJson(outs[2], "run.json").results[0].findings[0].message).toBe("[credential]");
  expect(traffic).toContain("It said 1 Bearer [credential]");
  const files = outs.flatMap((out) => readdirSync(out).map((f) => readFileSync(join(out, f))));
  const told = [traffic, scored.stdout, scored.stderr, worker.seen.stderr, ...files].join();
  for (const secret of [
    ...Object.values(mine),
    ...Object.values(its),
    redis.password.slice(0, 36),
  ]) {
    expect(told).not.toContain(secret);
  }
});

test("a worker that lacks a credential, or has other files or another key, refuses", async (context) => {
  needs(context, "Redis");
  const [redis, gate, edited] = await Promise.all([startRedis(), startGate(), startGate()]);
  const key = randomUUID();
  const notices = [];
  const submit = (options) => {
    const onNotice = (notice) => notices.push(notice);
    return probe({ ...options, out: tempFolder(), queue: redis.url, onNotice });
  };
  vi.stubEnv("ASSAY_QUEUE_KEY", key);
  const runs = Promise.all([
    submit({ ...gate.options, headers: { "X-Api-Key": randomUUID() } }),
    submit(edited.options),
    submit(gate.options),
  ]);
  const told = (words) => notices.filter((notice) => notice.includes(words)).length;
  await until(() => told("No worker is listening") === 3);
  expect(process.env.ASSAY_QUEUE_KEY).toBeUndefined();
  const keys = await redis.client.keys("*");
  expect(await Promise.all(keys.map((name) => redis.client.ttl(name)))).not.toContain(-1);
  const notice = await redis.client.get(keys.find((name) => name.endsWith(":notice")));
  expect(Buffer.from(notice, "base64").toString() + notice).not.toContain("custom");

  const stranger = startWorker(redis.url, { env: { ASSAY_QUEUE_KEY: randomUUID() } });
  await until(() => told("another ASSAY_QUEUE_KEY") === 3);
  expect(gate.asked).toEqual([]);
  appendFileSync(edited.options.checks[0], "\n// Changed.");
  startWorker(redis.url, { env: { ASSAY_QUEUE_KEY: key } });
  const [lacking, differing, served] = await runs;
  process.env.ASSAY_QUEUE_KEY = "";

  expect(stranger.seen.stderr).toContain("It has another ASSAY_QUEUE_KEY than the submitter.");
  expect([lacking, differing, served].map(({ summary }) => summary.errors)).toEqual([4, 4, 0]);
  expect(lacking.results[3].details).toContain("Set HEADER_X_API_KEY in its environment");
  expect(differing.results[3].details).toContain("differs from the submitter in this: protocol");
  expect(edited.asked).toEqual([]);
});
