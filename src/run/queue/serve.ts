import { once, setMaxListeners } from "node:events";
import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { InputError } from "../../input/input-error.js";
import { withScratchFolder } from "../../process/scratch.js";
import { hideCredentials } from "../../secrets/credentials.js";
import { maskSecrets } from "../../secrets/mask.js";
import { messageOf } from "../../text/words.js";
import { localRunner } from "../local-runner.js";
import { machineId } from "../machine.js";
import type { RunOptions } from "../options.js";
import type { Item, Plan, Planner } from "../plan.js";
import { selectItems } from "../select.js";
import { PREFIX, sendReply } from "./board.js";
import { type Address, libraries, patientConnection } from "./connection.js";
import { envelopesOf, type Order } from "./messages.js";
import { requireSameTerms, termsOf } from "./terms.js";
import { fillGaps } from "./withheld.js";

/** A dead worker's job is taken over once its lock has lapsed, and has failed at the fourth death. */
const RECOVERY = { lockDuration: 10_000, stalledInterval: 1000, maxStalledCount: 3 };
const RETRY_MS = 1000;
/** Time for stopped items to clean up. BullMQ itself would wait for an absent Redis for ever. */
const CLOSING_MS = 5000;

/** One run, for one worker. */
export interface Assignment {
  address: Address;
  run: string;
  order: Order;
  /** Credentials from the worker's flags, by the variables that they stand in for. */
  variables: Record<string, string>;
  /** The worker's own limit on items at once. */
  concurrency?: number;
}

/**
 * Builds a run's plan and tries its items until `signal` aborts. It changes the working folder, so
 * it needs a process of its own. It gives the cause if it refuses the run.
 */
export async function serveRun(
  assignment: Assignment,
  planner: Planner<never>,
  { signal, onNotice }: Pick<RunOptions, "onNotice"> & { signal: AbortSignal },
): Promise<string | undefined> {
  const { order } = assignment;
  const variables = { ...process.env, ...assignment.variables };
  const own = Object.keys(order.wanted).flatMap((name) => variables[name] ?? []);
  let credentials: readonly string[] = [];
  setMaxListeners(0, signal);

  async function use<Result extends object>(
    plan: Plan<Result>,
    options: RunOptions,
  ): Promise<void> {
    credentials = plan.credentials ?? [];
    const { obstacle } = plan.portable();
    if (obstacle !== undefined && order.reached) throw new InputError(obstacle);
    const items = selectItems(plan.items, options);
    requireSameTerms(termsOf(plan, items, options), order.terms);
    plan.onPending?.(items);
    await takeJobs(assignment, plan, items, { ...options, signal });
  }

  try {
    if (existsSync(order.folder)) process.chdir(order.folder);
    const filled = fillGaps(order, variables);
    const site = { besideSubmitter: order.machine === machineId() };
    await withScratchFolder((out) =>
      planner({ out, ...filled, signal, onNotice } as never, use, site),
    );
    return undefined;
  } catch (error) {
    if (signal.aborted) return undefined;
    const place = error instanceof InputError && error.at ? ` (${error.at.file})` : "";
    return maskSecrets(hideCredentials(messageOf(error) + place, [...own, ...credentials]));
  }
}

async function takeJobs<Result extends object>(
  { address, run, concurrency }: Assignment,
  plan: Plan<Result>,
  items: readonly Item<Result>[],
  options: RunOptions & { signal: AbortSignal },
): Promise<void> {
  const { signal } = options;
  const { aside } = plan.portable();
  const runner = localRunner(plan, options);
  const byId = new Map(items.map((item) => [item.id, item]));
  const envelopes = envelopesOf(run, address.key);
  const { Worker } = await libraries();
  const redis = await patientConnection(address);

  /** A job that ends with no reply is posted again by its submitter. */
  async function work({ data }: { data: unknown }): Promise<void> {
    const job = envelopes.job.open(data);
    const item = job && byId.get(job.item);
    if (!job || !item) return;
    const result = await runner.attempt(item);
    if (result === undefined) return;
    const reply = {
      ticket: job.ticket,
      result,
      aside: hideCredentials(aside?.give(), plan.credentials ?? []),
    };
    await sendReply(redis, run, envelopes.reply.seal(reply)).catch(() => {});
  }

  const worker = new Worker(run, work, {
    ...RECOVERY,
    connection: redis,
    prefix: PREFIX,
    concurrency: concurrency ?? runner.concurrency,
    runRetryDelay: RETRY_MS,
    skipVersionCheck: true,
  });
  worker.on("error", () => {});
  if (!signal.aborted) await once(signal, "abort");
  await Promise.race([worker.close(), sleep(CLOSING_MS, undefined, { ref: false })]);
  redis.disconnect();
}
