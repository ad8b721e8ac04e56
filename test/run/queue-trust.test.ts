import { randomUUID } from "node:crypto";
import { expect, test, vi } from "vitest";
import { probe } from "../../src/probe/probe.js";
import { redteam } from "../../src/redteam/redteam.js";
import { announce, newRunId, nextReply, notices, sendReply } from "../../src/run/queue/board.js";
import { addressOf } from "../../src/run/queue/connection.js";
import { thisBuild } from "../../src/run/queue/messages.js";
import { runWorker } from "../../src/run/queue/worker.js";
import { unmeasuredAnywhere } from "../../src/score/portable.js";
import { score } from "../../src/score/score.js";
import { tempFolder } from "../support/assay.js";
import { needs } from "../support/needs.js";
import { freePort, journalled, startGate, startRedis, until } from "./queue-support.js";

test("a worker follows no order of another version, and no old one", async (context) => {
  needs(context, "Redis");
  const { url, client } = await startRedis();
  const [stop, serve] = [new AbortController(), vi.fn()];
  const worker = runWorker({
    queue: url,
    signal: stop.signal,
    onNotice() {},
    variables: {},
    serve,
  });
  for (const [notice, refusal] of [
    [{ build: "0.0.1 (abc)", at: Date.now() }, "and the submitter is 0.0.1 (abc)"],
    [{ build: thisBuild(), at: 0 }, "Its clock is more than 10 minutes"],
    [{ build: thisBuild(), at: Date.now() }, "It can't read what was submitted"],
  ]) {
    const run = newRunId();
    await announce(client, run, JSON.stringify({ ...notice, order: {} }));
    await until(async () => (await nextReply(client, run))?.includes(refusal));
  }
  stop.abort();
  await worker;
  expect(serve).not.toHaveBeenCalled();
});

test("a result that does not fit the schema is an error, and a second one is ignored", async (context) => {
  needs(context, "Redis");
  const [{ url, client }, gate, out] = [await startRedis(), await startGate(), tempFolder()];
  const made = probe({ ...gate.options, only: ["OWN-1"], out, queue: url });
  const job = await until(async () => (await client.keys("*:job-*"))[0]);
  const { ticket } = JSON.parse(JSON.parse(await client.hget(job, "data")));
  const [run] = (await notices(client)).keys();
  const reply = JSON.stringify({ ticket, result: { test_id: "OWN-1", verdict: "pass" } });
  await Promise.all(["{torn", reply, reply].map((text) => sendReply(client, run, text)));
  expect((await made).results).toMatchObject([
    { verdict: "error", details: expect.stringContaining("does not fit the schema") },
  ]);
  expect(journalled(out)).toEqual(["OWN-1#1"]);
  expect(await client.keys("*")).toEqual([]);
});

test("a Redis that is absent, or refuses the password or the database, stops the run", async (context) => {
  needs(context, "Redis");
  const [{ url }, password] = [await startRedis(), randomUUID()];
  for (const [queue, cause] of [
    [`redis://:${password}@127.0.0.1:${await freePort()}`, "ECONNREFUSED"],
    [url.replace(/\/\/.*@/, `//:${password}@`), "WRONGPASS"],
    [`${url}/99`, "DB index"],
  ]) {
    const error = await score({ out: tempFolder(), queue }).catch((thrown) => thrown);
    expect(error).toMatchObject({ name: "InputError", message: expect.stringContaining(cause) });
    expect(error.message).not.toContain(password);
  }
});

test("a Redis off loopback needs a long key", () => {
  const remote = () => addressOf("rediss://me:p%40ss@queue.invalid:6380/2");
  expect(remote).toThrow("needs ASSAY_QUEUE_KEY");
  process.env.ASSAY_QUEUE_KEY = "short";
  expect(remote).toThrow("shorter than 32");
  process.env.ASSAY_QUEUE_KEY = randomUUID();
  expect(remote()).toMatchObject({
    shown: "rediss://queue.invalid:6380/2",
    redis: { username: "me", password: "p@ss", db: 2, tls: { servername: "queue.invalid" } },
  });
  process.env.ASSAY_QUEUE_KEY = "";
});

test.each([
  [redteam, { maxTokens: 5 }, "--max-tokens"],
  [redteam, { audit: "log" }, "--audit"],
  [score, { keepRaw: true }, "--keep-raw"],
  [score, { scanners: [{ name: "mine" }] }, "defined in code"],
])("what can't go through a queue is refused: %#", (run, options, words) =>
  expect(run({ ...options, out: tempFolder(), queue: "unread" })).rejects.toThrow(words),
);

test("a scanner that a worker can't install is among those not measured", () => {
  const [first, second] = ["a", "b"].map((name) => ({ name, version: "1", reason: "No." }));
  const unmeasured = unmeasuredAnywhere([{ facts: first }, { facts: second }], () => [second]);
  for (const given of [[first, second], "garbage"]) unmeasured.take(given);
  expect(unmeasured.give()).toEqual([first, second]);
});
