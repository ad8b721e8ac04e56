import { availableParallelism } from "node:os";
import type { Progress } from "../../run/options.js";
import { inPool } from "../../run/pool.js";
import { messageOf } from "../../text/words.js";
import type { Language } from "./case.js";
import { prepareRuntime } from "./launch.js";
import type { LiveOptions } from "./live-server.js";

const MOST_AT_ONCE = 8;

export interface Proof {
  verdict: "proved" | "stored" | "wrong" | "error";
  details: string;
}

/** One line of what `assay corpus` prints. */
export interface Outcome extends Proof {
  id: string;
}

/** Work on one live server. */
export interface Job {
  id: string;
  language: Language;
  run(): Promise<Proof>;
}

export interface JobOptions extends LiveOptions {
  onProgress?(progress: Progress): void;
}

/** The jobs' outcomes, in their order. One that throws is an error, and stops no other. */
export async function runJobs(jobs: readonly Job[], options: JobOptions): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  const progress = { done: 0, total: jobs.length, errors: 0 };
  const atOnce = Math.min(availableParallelism(), MOST_AT_ONCE);
  // An install that fails is not tried again for every case.
  const runtimes: Partial<Record<Language, Promise<unknown>>> = {};
  await inPool([...jobs.entries()], atOnce, async ([index, { id, language, run }]) => {
    runtimes[language] ??= prepareRuntime(language, options);
    const proof = await runtimes[language].then(run).catch((error: unknown): Proof => {
      options.signal?.throwIfAborted();
      progress.errors++;
      return { verdict: "error", details: messageOf(error) };
    });
    outcomes[index] = { id, ...proof };
    progress.done++;
    options.onProgress?.({ ...progress });
  });
  return outcomes;
}
