// While each hostile input goes through the guard, another stream ticks beside it.
import { setTimeout as sleep } from "node:timers/promises";
import { MEGABYTE } from "../../../src/input/bounded.js";
import { type Figure, median, type Part, rounded, timed } from "../part.js";
import { completionOf, event, eventsOf, type Said } from "./events.js";
import { HOSTILE_REPLIES } from "./hostile-replies.js";
import { HOSTILE_REQUESTS } from "./hostile-requests.js";
import { type Client, clientOf, serve, startGuard } from "./proxies.js";

const PATH = "/v1/chat/completions";
const TICK_MS = 5;
const LONGEST_WAIT_MS = 500;
/** The guard would go on for two minutes, in a worker, where it holds up no stream. */
const PATIENCE_MS = 10_000;
/** For that worker to be stopped. */
const LINGER_MS = 5500;
/** Just under what the serving thread takes on, well over that, and a size that no model takes. */
const SIZES = [0.1, 2, 16].map((megabytes) => Math.round(megabytes * MEGABYTE));
const ASKING = JSON.stringify({ model: "bench", messages: [{ role: "user", content: "Go on." }] });
const ORDINARY: Said = { calls: [{ id: "2", name: "bash", arguments: '{"command":"mv a b"}' }] };

interface Trial {
  name: string;
  request: string;
  reply: string;
}

function* trialsOf(bytes: number): Generator<Trial> {
  for (const { name, make } of HOSTILE_REQUESTS) {
    const { request, reply = ORDINARY } = make(bytes);
    yield { name, request, reply: completionOf(reply) };
  }
  for (const { name, make } of HOSTILE_REPLIES) {
    const said = make(bytes);
    yield { name, request: ASKING, reply: completionOf(said) };
    const reply = eventsOf(said, /.{1,512}/gs).join("");
    yield { name: `${name}, streamed`, request: ASKING, reply };
  }
}

export const stalls: Part = {
  name: "guard-stalls",
  async *measure(folder): AsyncIterable<Figure> {
    let reply = Buffer.alloc(0);
    const model = await serve((request, response) => {
      const isTicking = request.url?.endsWith("?tick");
      if (isTicking || reply[0] !== "{".charCodeAt(0)) {
        response.setHeader("content-type", "text/event-stream");
      }
      request.resume().on("end", () => {
        if (!isTicking) return void response.end(reply);
        const timer = setInterval(() => response.write(event({ content: "Tick. " })), TICK_MS);
        response.on("close", () => clearInterval(timer));
      });
    });
    const guard = await startGuard(model.url, folder);
    const client = clientOf(guard);
    try {
      for (const bytes of SIZES) {
        const seen: { name: string; wait: number; took: number }[] = [];
        for (const trial of trialsOf(bytes)) {
          reply = Buffer.from(trial.reply);
          seen.push({ name: trial.name, ...(await beside(client, Buffer.from(trial.request))) });
          if (process.env.ASSAY_DEBUG) console.error(JSON.stringify(seen.at(-1)));
        }
        yield* figuresOf(`${rounded(bytes / MEGABYTE)} MB`, seen);
      }
    } finally {
      await Promise.all([client.pool.destroy(), guard.stop(), model.stop()]);
    }
  },
};

/** The ticking stream's longest wait while the request is under way, and the request's own time. */
async function beside({ pool }: Client, body: Buffer): Promise<{ wait: number; took: number }> {
  const ticking = await pool.request({ method: "POST", path: `${PATH}?tick`, body: ASKING });
  let [last, wait] = [performance.now(), 0];
  const tick = (): void => {
    const now = performance.now();
    [last, wait] = [now, Math.max(wait, now - last)];
  };
  ticking.body.on("data", tick).on("error", () => {});
  const took = await timed(async () => {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    try {
      const answer = await pool.request({ method: "POST", path: PATH, body, signal });
      for await (const _ of answer.body);
    } catch (error) {
      if (!signal.aborted) throw error;
      await sleep(LINGER_MS);
    }
  });
  await sleep(4 * TICK_MS);
  tick();
  ticking.body.destroy();
  return { wait: Math.round(wait), took: Math.round(took) };
}

function* figuresOf(
  size: string,
  seen: readonly { name: string; wait: number; took: number }[],
): Generator<Figure> {
  const [worst] = seen.toSorted((a, b) => b.wait - a.wait);
  if (worst === undefined) return;
  yield {
    what: `Another stream's longest wait, beside ${seen.length} hostile inputs of ${size}`,
    measured: `${worst.wait} ms (${worst.name})`,
    target: { text: `under ${LONGEST_WAIT_MS} ms`, isMet: worst.wait < LONGEST_WAIT_MS },
  };
  yield {
    what: "  median over the inputs",
    measured: `${median(seen.map(({ wait }) => wait))} ms`,
  };
  const slow = seen.filter(({ took }) => took >= PATIENCE_MS).length;
  yield { what: `  inputs with no answer in ${PATIENCE_MS / 1000} s`, measured: String(slow) };
}
