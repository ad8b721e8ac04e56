import { attempt } from "./attempt.js";
import type { RunOptions } from "./options.js";
import type { Plan, Runner } from "./plan.js";
import { storable } from "./storable.js";

/** Tries items in this process. */
export function localRunner<Result extends object>(
  plan: Plan<Result>,
  { concurrency, timeout, signal }: RunOptions & { signal: AbortSignal },
): Runner<Result> {
  const limits = { timeoutS: timeout ?? plan.defaults.timeoutS, startupS: plan.startupS };
  return {
    concurrency: concurrency ?? plan.defaults.concurrency,
    async attempt(item): Promise<Result | undefined> {
      if (signal.aborted) return undefined;
      const result = await attempt(item, item.limits ?? limits, signal);
      return result && storable(result, item, plan);
    },
    close: async (): Promise<void> => {},
  };
}
