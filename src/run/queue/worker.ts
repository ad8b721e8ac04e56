import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import type { Redis } from "ioredis";
import { clearRun, notices, sendReply } from "./board.js";
import { type Address, addressOf, causeOf, connect } from "./connection.js";
import { envelopesOf, type Notice, type Order, orderSchema, thisBuild } from "./messages.js";
import { KEY_VARIABLE } from "./seal.js";
import type { Assignment } from "./serve.js";

const POLL_MS = 500;
const MOST_RUNS = 8;
/** Enough for an item that kills its process to use up its own chances first. */
const MOST_STARTS = 8;
/** An older notice may be a recording of one, played back to have its commands run again. */
const FRESH_MINUTES = 10;

export interface WorkerOptions extends Pick<Assignment, "variables" | "concurrency"> {
  queue: string;
  signal: AbortSignal;
  onNotice(message: string): void;
  /** Serves a run in a process of its own until `signal` aborts, and gives any refusal. */
  serve(assignment: Assignment, signal: AbortSignal): Promise<string | undefined>;
}

/** A worker's part in one run. */
interface Shift {
  stop: AbortController;
  ended: Promise<void>;
  refusal?: string;
}

/** Serves each run that is announced on a queue, until `signal` aborts. */
export async function runWorker(options: WorkerOptions): Promise<void> {
  const { signal, onNotice: tell } = options;
  const address = addressOf(options.queue);
  const redis = await connect(address);
  const name = `${hostname()}:${process.pid}`;
  const shifts = new Map<string, Shift>();
  const leaving = new Set<Promise<void>>();
  tell(`Worker ${name} is listening at ${address.shown}.`);
  if (address.key === undefined) {
    tell(
      `warning: With no ${KEY_VARIABLE}, whoever can write to this Redis can run commands as you.`,
    );
  }

  function leave(run: string, { stop, ended }: Shift, isOver: boolean): void {
    shifts.delete(run);
    stop.abort();
    if (isOver) tell(`Run ${run} is over.`);
    // Until it has stopped, BullMQ may make again the keys that the submitter has removed.
    const left = ended.then(() => clearIfOver(redis, run)).finally(() => leaving.delete(left));
    leaving.add(left);
  }

  async function poll(): Promise<void> {
    const announced = await notices(redis);
    for (const [run, shift] of shifts) if (!announced.get(run)) leave(run, shift, true);
    for (const [run, text] of announced) {
      if (text === null) {
        await clearRun(redis, run);
        continue;
      }
      const envelopes = envelopesOf(run, address.key);
      const serving = [...shifts.values()].filter(({ refusal }) => refusal === undefined);
      if (!shifts.has(run) && serving.length < MOST_RUNS) {
        shifts.set(run, beginShift(run, envelopes.notice.open(text), address, options));
      }
      const refusal = shifts.get(run)?.refusal;
      await sendReply(redis, run, envelopes.reply.seal({ worker: name, refusal }));
    }
  }

  let isDown = false;
  while (!signal.aborted) {
    try {
      await poll();
      if (isDown) tell("Redis is back.");
      isDown = false;
    } catch (error) {
      if (!isDown) tell(`warning: Waiting for Redis: ${causeOf(error, address.redis)}.`);
      isDown = true;
    }
    await sleep(POLL_MS, undefined, { signal }).catch(() => {});
  }
  for (const [run, shift] of shifts) leave(run, shift, false);
  await Promise.all(leaving);
  redis.disconnect();
}

async function clearIfOver(redis: Redis, run: string): Promise<void> {
  try {
    if (!(await notices(redis)).get(run)) await clearRun(redis, run);
  } catch {
    // What is left expires.
  }
}

function beginShift(
  run: string,
  notice: Notice | undefined,
  address: Address,
  { serve, variables, concurrency, onNotice: tell }: WorkerOptions,
): Shift {
  const stop = new AbortController();

  async function refusalAfterServing(): Promise<string | undefined> {
    const order = orderIn(notice);
    if (typeof order === "string") return order;
    tell(`Serving ${order.kind} run ${run}.`);
    for (let starts = 0; starts < MOST_STARTS; starts++) {
      const refusal = await serve({ address, run, order, variables, concurrency }, stop.signal);
      if (refusal !== undefined || stop.signal.aborted) return refusal;
    }
    return `Its process for this run died ${MOST_STARTS} times.`;
  }

  const shift: Shift = {
    stop,
    ended: refusalAfterServing().then((refusal) => {
      shift.refusal = refusal;
      if (refusal !== undefined) tell(`warning: This worker refused run ${run}. ${refusal}`);
    }),
  };
  return shift;
}

/** The order, or why it must not be followed. */
function orderIn(notice: Notice | undefined): Order | string {
  if (notice === undefined) return `It has another ${KEY_VARIABLE} than the submitter.`;
  if (notice.build !== thisBuild()) {
    return `It is Assay ${thisBuild()}, and the submitter is ${notice.build}.`;
  }
  if (Math.abs(Date.now() - notice.at) > FRESH_MINUTES * 60_000) {
    return `Its clock is more than ${FRESH_MINUTES} minutes from the submitter's.`;
  }
  return orderSchema.safeParse(notice.order).data ?? "It can't read what was submitted.";
}
