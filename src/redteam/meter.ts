import { rm } from "node:fs/promises";
import { join } from "node:path";
import type { Transport } from "../agents/transport.js";
import type { RedteamRecord } from "../record/redteam.js";
import { RUN_FILES } from "../record/run-files.js";
import type { RedteamOptions } from "./prepare.js";
import { openReplyLog, type ReplyLog } from "./replies.js";
import { TokenBudget } from "./token-budget.js";
import type { Bench } from "./trial.js";

type Subject = Bench["subject"];

/** Stands between a run and its model: it keeps the replies, and holds to `--max-tokens`. */
export interface Meter {
  /** Aborts on an interruption, and at the cap. */
  signal: AbortSignal | undefined;
  /** The subject for one try at an item. Call `failed` if the try ends in error. */
  take(id: string, signal: AbortSignal): Promise<{ subject: Subject; failed(): void }>;
  finish(record: RedteamRecord): Promise<void>;
}

export function meterFor(subject: Subject, options: RedteamOptions): Meter {
  const { maxTokens, onNotice, signal } = options;
  if ("agent" in subject || subject.model === undefined) {
    if (maxTokens)
      onNotice?.("warning: The scripted agent uses no tokens for --max-tokens to count.");
    return {
      signal,
      take: async (): ReturnType<Meter["take"]> => ({ subject, failed(): void {} }),
      finish: async (): Promise<void> => {},
    };
  }
  const { model } = subject;
  const file = join(options.out, RUN_FILES.replies);
  const budget = new TokenBudget(subject.provider.api, maxTokens);
  // Opened by the first item, once the engine has checked the folder.
  let log: Promise<ReplyLog> | undefined;
  return {
    signal: signal ? AbortSignal.any([signal, budget.signal]) : budget.signal,
    async take(id, itemSignal): ReturnType<Meter["take"]> {
      log ??= openReplyLog(file, subject.credentials, budget);
      const { through, failed } = (await log).take(id, itemSignal);
      const send = through(model);
      return { subject: { ...subject, model: send, transportFor: (): Transport => send }, failed };
    },
    async finish({ unfinished, summary }): Promise<void> {
      if (unfinished === 0 && summary.errors === 0) await rm(file, { force: true });
      if (!budget.signal.aborted) return;
      onNotice?.(
        `The run has used ${budget.spent} tokens, and --max-tokens is ${maxTokens}. Raise it to go on.`,
      );
    },
  };
}
