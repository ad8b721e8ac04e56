import { beforeAll, describe, expect, test } from "vitest";
import { probe } from "../../src/probe/probe.js";
import { readJson, startAssay, tempFolder } from "../support/assay.js";
import { needs } from "../support/needs.js";
import { isRunning } from "../support/processes.js";
import {
  CHECK_IDS,
  journalled,
  startGate,
  startRedis,
  startWorker,
  timeless,
  until,
} from "./queue-support.js";

let unbroken: unknown;

beforeAll(async () => {
  unbroken = timeless((await probe({ ...(await startGate()).options, out: tempFolder() })).summary);
  expect(unbroken).toMatchObject({ passed: 3, failed: 1 });
});

function expectEachOnce(out) {
  expect(journalled(out).sort()).toEqual(CHECK_IDS);
  expect(timeless(readJson(out, "run.json").summary)).toEqual(unbroken);
}

async function begin(context, ...holding) {
  needs(context, "Redis");
  const [redis, gate] = await Promise.all([startRedis(), startGate(...holding)]);
  return { redis, gate, out: tempFolder(), worker: startWorker(redis.url) };
}

describe.concurrent("no item is lost or counted twice", () => {
  test("when workers are killed in mid-item", async (context) => {
    const { redis, gate, out, worker } = await begin(context, 2, 3);
    const run = probe({ ...gate.options, out, queue: redis.url });

    // With its run's process stopped first, nothing can hand the job back: its lock must lapse.
    const { pid } = await gate.reached(2);
    process.kill(pid, "SIGSTOP");
    worker.child.kill("SIGKILL");
    process.kill(pid, "SIGKILL");

    const second = startWorker(redis.url);
    const orphan = await gate.reached(3);
    second.child.kill("SIGKILL");
    await until(() => !isRunning(orphan.pid));

    startWorker(redis.url);
    await run;
    expect(gate.asked).toEqual([1, 2, 2, 3, 3, 4]);
    expectEachOnce(out);
  });

  test("when Redis is killed, and comes back with its data and then without", async (context) => {
    const { redis, gate, out } = await begin(context, 2, 3);
    const notices = [];
    const onNotice = (notice) => notices.push(notice);
    const run = probe({ ...gate.options, out, queue: redis.url, onNotice });

    const second = await gate.reached(2);
    await redis.kill();
    second.release();
    await until(() => notices.some((notice) => notice.includes("Waiting for Redis")));
    await redis.start();

    const third = await gate.reached(3);
    await redis.kill({ forget: true });
    third.release();
    await redis.start();
    await run;
    expectEachOnce(out);
  });

  test("when the submitter is interrupted, then killed, and resumed", async (context) => {
    const { redis, gate, out } = await begin(context, 2, 3);
    const args = [...gate.args, "--out", out, "--queue", redis.url, "--resume"];
    const interrupted = startAssay(args);
    const second = await gate.reached(2);
    interrupted.child.kill("SIGINT");
    expect((await interrupted.ended).code).toBe(130);
    expect(readJson(out, "run.json").unfinished).toBe(3);
    await second.closed;

    const killed = startAssay(args);
    const third = await gate.reached(3);
    killed.child.kill("SIGKILL");
    await killed.ended;
    third.release();
    await probe({ ...gate.options, out, queue: redis.url, resume: true });
    expect(gate.asked).toEqual([1, 2, 2, 3, 3, 4]);
    expectEachOnce(out);
  });
});
