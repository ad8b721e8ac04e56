import { watched } from "../../text/checkpoint.js";

/** The most that one pattern or parser is given at once on the thread that serves the streams. */
const LARGEST_STEP = 128 * 1024;
const LOOK_EVERY_MS = 10;
const PROCESSOR_MS = 80;

class Abandoned extends Error {}

/** The result of `work`, or `undefined` if it would keep other streams waiting. */
export function attempt<T>(work: () => T): { result: T } | undefined {
  const began = performance.now();
  let nextLook = began + LOOK_EVERY_MS;
  let since: NodeJS.CpuUsage | undefined;
  let isAbandoned = false;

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
    isAbandoned ||= characters > LARGEST_STEP || isLate();
    if (isAbandoned) throw new Abandoned();
  };

  try {
    const result = watched(watch, work);
    return isAbandoned ? undefined : { result };
  } catch (error) {
    if (isAbandoned) return undefined;
    throw error;
  }
}
