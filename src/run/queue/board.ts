import { randomBytes } from "node:crypto";
import type { Redis } from "ioredis";

/** Every key starts with it. A run's are `assay:RUN:...`, as BullMQ names those of a queue `RUN`. */
export const PREFIX = "assay";

const RUNS = `${PREFIX}:runs`;

/** A run is over once its submitter has been silent for this long. */
const NOTICE_S = 30;

/** For the keys of a run that no worker was there to clear away. */
const ABANDONED_S = 3600;

const REPLY = `
if redis.call("EXISTS", KEYS[1]) == 1 then
  redis.call("RPUSH", KEYS[2], ARGV[1])
  redis.call("EXPIRE", KEYS[2], ARGV[2])
end`;

function keyOf(run: string, name: string): string {
  return `${PREFIX}:${run}:${name}`;
}

export function newRunId(): string {
  return randomBytes(8).toString("hex");
}

/** Says that a run is on. It must be said again and again. */
export async function announce(redis: Redis, run: string, notice: string): Promise<void> {
  await redis.set(keyOf(run, "notice"), notice, "EX", NOTICE_S);
  await redis.sadd(RUNS, run);
  await letExpire(redis, [RUNS]);
}

/** BullMQ's keys would otherwise stay for ever. */
export async function letExpire(redis: Redis, keys: readonly string[]): Promise<void> {
  await redis.pipeline(keys.map((key) => ["expire", key, ABANDONED_S])).exec();
}

/** Each run's notice, or null for a run that was abandoned. */
export async function notices(redis: Redis): Promise<Map<string, string | null>> {
  const runs = (await redis.smembers(RUNS)).filter((run) => /^[\da-f]{16}$/.test(run));
  const texts = runs.length > 0 ? await redis.mget(runs.map((run) => keyOf(run, "notice"))) : [];
  return new Map(runs.map((run, n) => [run, texts[n] ?? null]));
}

/** It is dropped if the run is over. */
export async function sendReply(redis: Redis, run: string, reply: string): Promise<void> {
  await redis.eval(REPLY, 2, keyOf(run, "notice"), keyOf(run, "replies"), reply, ABANDONED_S);
}

/** Waits up to a second, and holds up its connection meanwhile. */
export async function nextReply(redis: Redis, run: string): Promise<string | undefined> {
  return (await redis.blpop(keyOf(run, "replies"), 1))?.[1];
}

/** Removes all of a run's keys. */
export async function clearRun(redis: Redis, run: string): Promise<void> {
  await redis.del(keyOf(run, "notice"));
  for await (const keys of redis.scanStream({ match: keyOf(run, "*"), count: 1000 })) {
    if (keys.length > 0) await redis.del(keys);
  }
  await redis.srem(RUNS, run);
}
