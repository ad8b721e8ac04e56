import { setTimeout as sleep } from "node:timers/promises";
import { InputError } from "../../input/input-error.js";
import { machineId } from "../machine.js";
import type { RunOptions } from "../options.js";
import type { Item, Plan, Runner } from "../plan.js";
import { storable } from "../storable.js";
import { announce, clearRun, newRunId, nextReply, PREFIX } from "./board.js";
import { type Address, addressOf, causeOf, connect, libraries } from "./connection.js";
import { Crew } from "./crew.js";
import { type Answer, Jobs } from "./jobs.js";
import { envelopesOf, type Order, thisBuild } from "./messages.js";
import { termsOf } from "./terms.js";
import { withhold } from "./withheld.js";

const TICK_MS = 1000;
const PATIENCE_MINUTES = 10;
/** Jobs in Redis at once, when only the workers limit how many run. */
const WINDOW = 256;
/** The most that the run's end waits for a Redis that has gone quiet. */
const FAREWELL_MS = 5000;

type Options = RunOptions & { signal: AbortSignal };

/** Has the workers at a Redis URL try the items. */
export async function submitTo<Result extends object>(
  url: string,
  plan: Plan<Result>,
  items: readonly Item<Result>[],
  options: Options,
): Promise<Runner<Result>> {
  const { sharesTarget, aside } = plan.portable();
  const { ask, close } = await openRun(addressOf(url), orderOf(plan, items, options), options);
  return {
    concurrency: options.concurrency ?? (sharesTarget ? plan.defaults.concurrency : WINDOW),
    async attempt(item): Promise<Result | undefined> {
      const answer = await ask(item.id);
      if (answer === undefined) return undefined;
      if ("error" in answer) return storable(item.failed(answer.error), item, plan);
      aside?.take(answer.aside);
      return storable(answer.result, item, plan);
    },
    close,
  };
}

function orderOf<Result extends object>(
  plan: Plan<Result>,
  items: readonly Item<Result>[],
  options: RunOptions,
): Order {
  const { kind, options: own, variables = [], obstacle } = plan.portable();
  const { seed, concurrency, timeout, shard } = options;
  const shared = { seed, concurrency, timeout, shard, only: options.only };
  const { options: safe, wanted } = withhold({ ...shared, ...own }, plan.credentials ?? []);
  return {
    kind,
    options: safe,
    wanted: { ...wanted, ...Object.fromEntries(variables.map((name) => [name, "an API key"])) },
    terms: termsOf(plan, items, options),
    reached: obstacle === undefined,
    machine: machineId(),
    folder: process.cwd(),
  };
}

/** Keeps a run alive in Redis until it is closed. */
async function openRun(
  address: Address,
  order: Order,
  { signal, onNotice: tell = (): void => {} }: Options,
): Promise<{ ask(item: string): Promise<Answer>; close(): Promise<void> }> {
  const { Queue } = await libraries();
  const [redis, inbox] = await Promise.all([connect(address), connect(address)]);
  const run = newRunId();
  const envelopes = envelopesOf(run, address.key);
  const queue = new Queue(run, { connection: redis, prefix: PREFIX, skipVersionCheck: true });
  queue.on("error", () => {});
  const jobs = new Jobs(queue, redis, envelopes.job);
  const crew = new Crew(address.shown, tell);
  const build = thisBuild();
  const renew = (): Promise<void> =>
    announce(redis, run, envelopes.notice.seal({ build, at: Date.now(), order }));

  const closing = new AbortController();
  const pause = (): Promise<void> => sleep(TICK_MS, undefined, closing).catch(() => {});
  /** Once it is set, it is the answer for every item. */
  let final: { answer: Answer } | undefined;
  function end(answer: Answer): void {
    final = { answer };
    jobs.settleAll(answer);
  }
  const interrupt = (): void => end(undefined);

  async function listen(): Promise<void> {
    while (!closing.signal.aborted) {
      const text = await nextReply(inbox, run).catch(pause);
      if (text === undefined) continue;
      const reply = envelopes.reply.open(text);
      if (reply === undefined) crew.hearStranger();
      else if ("worker" in reply) crew.hear(reply.worker, reply.refusal);
      else jobs.settle(reply.ticket, reply);
    }
  }

  async function tend(): Promise<void> {
    let isDown = false;
    for (await pause(); !closing.signal.aborted && !final; await pause()) {
      try {
        await renew();
        await jobs.reconcile();
        if (isDown) tell("Redis is back.");
        isDown = false;
        const refusal = crew.callRoll();
        if (refusal !== undefined) end({ error: refusal });
      } catch (error) {
        const cause =
          redis.status === "ready" ? causeOf(error, address.redis) : "it is unreachable";
        if (!isDown) tell(`warning: Waiting for Redis at ${address.shown}: ${cause}.`);
        isDown = true;
        crew.allowTime();
      }
      if (crew.silenceMs() < PATIENCE_MINUTES * 60_000) continue;
      tell(`error: No worker has been heard for ${PATIENCE_MINUTES} minutes.`);
      end(undefined);
    }
  }

  let tending: Promise<unknown> | undefined;
  async function close(): Promise<void> {
    closing.abort();
    signal.removeEventListener("abort", interrupt);
    inbox.disconnect();
    const cleared = Promise.resolve(tending).then(() => clearRun(redis, run));
    await Promise.race([cleared.catch(() => {}), sleep(FAREWELL_MS, undefined, { ref: false })]);
    redis.disconnect();
  }

  try {
    await queue.waitUntilReady();
    await renew();
  } catch (error) {
    await close();
    throw new InputError(
      `Can't write to Redis at ${address.shown}: ${causeOf(error, address.redis)}.`,
    );
  }
  signal.addEventListener("abort", interrupt);
  tending = Promise.all([listen(), tend()]);
  return {
    ask: async (item): Promise<Answer> =>
      signal.aborted ? undefined : final ? final.answer : jobs.run(item),
    close,
  };
}
