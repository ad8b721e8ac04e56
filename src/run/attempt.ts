import { messageOf } from "../text/words.js";
import type { Item } from "./plan.js";

/** How long an aborted item has to clean up, and to report any harm that it saw. */
const GRACE_MS = 3000;

export interface Limits {
  timeoutS: number;
  startupS: number | undefined;
}

/** Runs an item once, within its limits. Undefined when the run was interrupted. */
export async function attempt<Result>(
  item: Item<Result>,
  { timeoutS, startupS }: Limits,
  interruption: AbortSignal,
): Promise<Result | undefined> {
  const controller = new AbortController();
  const { signal } = controller;
  const interrupt = (): void => controller.abort(new Error("The run was interrupted."));
  let timer: NodeJS.Timeout | undefined;

  const allow = (seconds: number, complaint: string): void => {
    if (signal.aborted) return;
    clearTimeout(timer);
    timer = setTimeout(() => controller.abort(new Error(complaint)), seconds * 1000);
  };
  const ready = (): void => allow(timeoutS, `Timed out after ${timeoutS} s.`);
  const starting = (): void => {
    if (startupS === undefined) ready();
    else allow(startupS, `The target did not start within ${startupS} s.`);
  };
  const abandoned = new Promise<never>((_, reject) => {
    signal.addEventListener("abort", () => {
      clearTimeout(timer);
      timer = setTimeout(reject, GRACE_MS);
    });
  });

  interruption.addEventListener("abort", interrupt);
  starting();

  try {
    const result = await Promise.race([item.run({ signal, ready, starting }), abandoned]);
    return interruption.aborted ? undefined : result;
  } catch (error) {
    if (interruption.aborted) return undefined;
    return item.failed(messageOf(signal.aborted ? signal.reason : error));
  } finally {
    clearTimeout(timer);
    interruption.removeEventListener("abort", interrupt);
  }
}
