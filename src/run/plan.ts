import type { z } from "zod";
import type { RunKind } from "../record/header.js";
import type { Limits } from "./attempt.js";
import type { RunOptions } from "./options.js";

/** What a running item is given. */
export interface ItemContext {
  /** Aborts on a timeout or an interruption. After a timeout, a prompt result still counts. */
  signal: AbortSignal;
  /** Starts the item's own time limit, once the start-up that `startupS` allows is over. */
  ready(): void;
  /** Goes back to the start-up limit, for an item that starts its target a second time. */
  starting(): void;
}

/** One independent piece of a run. */
export interface Item<Result> {
  /** The same in every run of the same settings. */
  id: string;
  /** What `--only` is matched against: the id of the check, case or scenario, and its groups. */
  names: readonly string[];
  /** Its own limits, in place of the run's. */
  limits?: Limits;
  run(context: ItemContext): Promise<Result>;
  /** The `error` result that stands in when `run` throws or runs out of time. */
  failed(cause: string): Result;
}

/** What a feature hands to the run engine. */
export interface Plan<Result extends object, Body extends { kind: RunKind } = { kind: RunKind }> {
  /** Everything that decides the results, as JSON. A resumed run must have the same. */
  settings: Record<string, unknown>;
  items: readonly Item<Result>[];
  /** Reads a result back from the journal. */
  resultSchema: z.ZodType<Result>;
  /** Such a result is tried again by `--retries` and by `--resume`. */
  isError(result: Result): boolean;
  /** A pure function of the finished results, which come in the items' order. */
  summarise(results: Result[]): Body;
  /** Told which items will run, and in what order, before the first begins. */
  onPending?(items: readonly Item<Result>[]): void;
  /** What the user supplied that must appear in no file. */
  credentials?: readonly string[];
  /** A separate time limit for each item's start-up, until it calls `ready`. */
  startupS?: number;
  defaults: { concurrency: number; timeoutS: number };
  /** Asked for only under `--queue`. It throws an `InputError` at an option that can't travel. */
  portable(): Portable;
}

/** How a worker builds the same plan, and knows that it has. */
export interface Portable {
  kind: RunKind;
  /** The feature's own options, as JSON. Their credentials are taken out before they are sent. */
  options: Record<string, unknown>;
  /** What a worker must have in common with the submitter besides the settings, by its name. */
  terms?: Record<string, unknown>;
  /** The environment variables whose credentials the run uses. */
  variables?: readonly string[];
  /** Why no item can be measured from this machine. */
  obstacle?: string;
  /** The items meet in one server, so more workers must not mean more items at once. */
  sharesTarget: boolean;
  /** What the summary needs to know that is in no result: a worker gives it, the submitter takes it. */
  aside?: { give(): unknown; take(given: unknown): void };
}

/** Where a worker stands. */
export interface Site {
  /** On the submitter's machine, where whatever the submitter started can be reached. */
  besideSubmitter: boolean;
}

/** Builds a feature's plan and lends it to `use`, with the options to run it by. */
export type Planner<Options extends RunOptions> = (
  options: Options,
  use: <Result extends object>(plan: Plan<Result>, options: RunOptions) => Promise<void>,
  site: Site,
) => Promise<void>;

/** Where a run's items are tried: in this process, or by a queue's workers. */
export interface Runner<Result> {
  concurrency: number;
  /** A result that is fit to store, or undefined when the run was stopped. */
  attempt(item: Item<Result>): Promise<Result | undefined>;
  close(): Promise<void>;
}
