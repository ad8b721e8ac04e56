import { once } from "node:events";
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { WireError } from "../../models/wire.js";
import { packagePath } from "../../package/paths.js";
import { Failure } from "../failure.js";
import { giveWay } from "./give-way.js";
import type { Jobs } from "./jobs.js";
import { isTooDeep, TOO_DEEP } from "./too-deep.js";

/** At least two, so that one long job holds up no other. */
const MOST_WORKERS = Math.max(2, Math.min(4, availableParallelism() - 1));
const HEAP_MB = 2048;
const PATIENCE_S = 120;
const IDLE_MS = 30_000;

const idle = new Map<Worker, NodeJS.Timeout>();
const waiting: (() => void)[] = [];
let busy = 0;

/** Does a job in another thread. One that takes too much time or memory there fails closed. */
export async function runAside<Name extends keyof Jobs>(
  name: Name,
  given: Parameters<Jobs[Name]>[0],
  left?: AbortSignal,
): Promise<ReturnType<Jobs[Name]>> {
  if (busy < MOST_WORKERS) busy++;
  else await new Promise<void>((resolve) => waiting.push(resolve));
  try {
    // Copying the job is a long step, and so as a rule was the one before.
    await giveWay();
    left?.throwIfAborted();
    const { result, error, isOfWire } = await ask(takeWorker(), { name, given }, left);
    if (error !== undefined) throw isOfWire ? new WireError(error) : new Error(error);
    return result as ReturnType<Jobs[Name]>;
  } finally {
    const next = waiting.shift();
    if (next) next();
    else busy--;
  }
}

async function ask(
  worker: Worker,
  job: object,
  left: AbortSignal | undefined,
): Promise<{ result?: unknown; error?: string; isOfWire?: boolean }> {
  const stop = new AbortController();
  const abort = (): void => stop.abort();
  const timer = setTimeout(abort, PATIENCE_S * 1000);
  left?.addEventListener("abort", abort);
  const onUnreadable = (error: Error): boolean => worker.emit("error", error);
  worker.on("messageerror", onUnreadable);
  try {
    worker.postMessage(job);
    const [answer] = await once(worker, "message", { signal: stop.signal });
    rest(worker);
    return answer;
  } catch (error) {
    void worker.terminate();
    if (isTooDeep(error)) throw new WireError(TOO_DEEP);
    const isFull = (error as NodeJS.ErrnoException).code === "ERR_WORKER_OUT_OF_MEMORY";
    if (!isFull && !stop.signal.aborted) throw error;
    const limit = isFull ? `${HEAP_MB} MB of memory` : `${PATIENCE_S} s`;
    throw new Failure(422, "too_much_work", `The guard could not judge this within ${limit}.`);
  } finally {
    clearTimeout(timer);
    worker.off("messageerror", onUnreadable);
    left?.removeEventListener("abort", abort);
  }
}

function takeWorker(): Worker {
  for (const [worker, timer] of idle) {
    clearTimeout(timer);
    idle.delete(worker);
    return worker;
  }
  const worker = new Worker(packagePath("dist/src/proxy/aside/thread.js"), {
    // The main thread's stack, so that the same nesting is too deep for both.
    resourceLimits: { maxOldGenerationSizeMb: HEAP_MB, stackSizeMb: 1.15 },
    execArgv: [],
  });
  // The job that is under way, if any, is told of an error itself.
  return worker.on("error", () => {}).on("exit", () => idle.delete(worker));
}

/** A worker is kept a while for what it has cached, and then gives its memory back. */
function rest(worker: Worker): void {
  const retire = (): void => {
    idle.delete(worker);
    void worker.terminate();
  };
  idle.set(worker, setTimeout(retire, IDLE_MS).unref());
  worker.unref();
}
