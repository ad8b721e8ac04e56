import { resultsKept } from "../../guard/cache.js";
import { watched } from "../../text/checkpoint.js";
import { giveWay } from "./give-way.js";

/** The most that one pattern or parser is given at once on the thread that serves the streams. */
const LARGEST_STEP = 128 * 1024;
const LOOK_EVERY_MS = 10;
const PROCESSOR_MS = 80;
const MOST_TURNS = 10;

class Abandoned extends Error {}

/** The result of `work`, or `undefined` if it would keep other streams waiting. */
export function attempt<T>(work: () => T): { result: T } | undefined {
  const outcome = outcomeOf(work);
  return typeof outcome === "string" ? undefined : outcome;
}

/**
 * The same, for work that can begin again and find its earlier steps in the caches. It gets a few
 * turns, since the next request of the session will want those caches here and not in a worker.
 */
export async function attemptInTurns<T>(work: () => T): Promise<{ result: T } | undefined> {
  for (let turn = 0; turn < MOST_TURNS; turn++) {
    const kept = resultsKept();
    const outcome = outcomeOf(work);
    if (typeof outcome !== "string") return outcome;
    const gotOn = outcome === "late" && resultsKept() > kept;
    await giveWay();
    if (!gotOn) break;
  }
  return undefined;
}

function outcomeOf<T>(work: () => T): { result: T } | "late" | "large" {
  const began = performance.now();
  let nextLook = began + LOOK_EVERY_MS;
  let since: NodeJS.CpuUsage | undefined;
  let abandoned: "late" | "large" | undefined;

  // On a busy machine the clock runs on while this process gets nothing done.
  const isLate = (): boolean => {
    const now = performance.now();
    if (now < nextLook) return false;
    nextLook = now + LOOK_EVERY_MS;
    since ??= process.cpuUsage();
    const { user, system } = process.cpuUsage(since);
    return user + system > PROCESSOR_MS * 1000 && now - began > PROCESSOR_MS;
  };
  const watch = (characters: number): void => {
    abandoned ??= characters > LARGEST_STEP ? "large" : isLate() ? "late" : undefined;
    if (abandoned) throw new Abandoned();
  };

  try {
    const result = watched(watch, work);
    return abandoned ?? { result };
  } catch (error) {
    if (abandoned) return abandoned;
    throw error;
  }
}
