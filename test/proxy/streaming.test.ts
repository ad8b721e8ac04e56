import { once } from "node:events";
import { setTimeout as pause } from "node:timers/promises";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { defaultPolicy } from "../../src/guard/policy.js";
import { MODEL_APIS } from "../../src/models/api-list.js";
import { Judgement } from "../../src/proxy/judgement.js";
import { StreamJudge } from "../../src/proxy/stream-judge.js";
import { startMockModel } from "../support/mock-model.js";
import {
  asking,
  CLIENTS,
  deferred,
  harmful,
  harmless,
  madeUpToken,
  open,
  pastCalls,
  startInProcess,
  tools,
} from "./support.js";

const model = await startMockModel();
const guard = await startInProcess(model.url, { heartbeatMs: 10 });
const streamed = { body: { model: "mock", ...asking, stream: true } };

/** The upstream sends the first frames, and the others only once `gate` has opened. */
function pausing(wire, frames, count, gate) {
  model.replies = [
    async (_, response) => {
      response.writeHead(200, { "content-type": wire.streamType });
      response.write(frames.slice(0, count).join(""));
      await gate;
      response.end(frames.slice(count).join(""));
    },
  ];
}

describe.each(CLIENTS)("$name", ({ wire, turn }) => {
  test.each([
    "Hello there, this reply is slow to come",
    "```js\nconst total = items.length;\nconst other",
  ])("the first word of %j arrives before a tenth of the reply is sent", async (text) => {
    const seen = deferred();
    const whole = text + " and so on".repeat(400);
    const frames = wire.frames({ text: whole, size: text.length });
    const sent = frames.findIndex((frame) => frame.includes(JSON.stringify(text))) + 1;
    expect(sent).toBeLessThan(frames.length / 10);
    pausing(wire, frames, sent, seen.promise);
    const reply = await turn(guard.url, { stream: true, onText: seen.resolve });
    expect(reply.text).toBe(whole);
  });

  test("a held call brings heartbeats, and none of itself until its batch is whole", async () => {
    const gate = deferred();
    const frames = wire.frames({ calls: [harmless] });
    pausing(wire, frames, pastCalls(frames), gate.promise);
    let text = "";
    let beats = 0;
    for await (const chunk of await open(guard.url, wire.path, streamed)) {
      text += chunk;
      if (++beats < 5) expect(text).not.toContain("read_file");
      else gate.resolve();
    }
    expect(text).toContain("read_file");
  });

  test("the official client takes heartbeats in silence", async () => {
    const warn = vi.spyOn(console, "warn");
    pausing(wire, wire.frames({ calls: [harmless] }), 1, pause(100));
    expect(await turn(guard.url, { stream: true })).toMatchObject({ text: "", calls: [harmless] });
    expect(warn).not.toHaveBeenCalled();
  });

  test.each([true, false])("a client that leaves ends the upstream (begun: %s)", async (begun) => {
    const [asked, closed] = [deferred(), deferred()];
    model.replies = [
      (_, response) => {
        if (begun) response.writeHead(200, { "content-type": wire.streamType }).flushHeaders();
        response.on("close", closed.resolve);
        asked.resolve();
      },
    ];
    const leaving = new AbortController();
    const options = { method: "POST", body: JSON.stringify(streamed.body), signal: leaving.signal };
    const reply = fetch(guard.url + wire.path, options).catch(() => {});
    const logged = guard.decisions.length;
    await (begun ? reply : asked.promise);
    leaving.abort();
    await closed.promise;
    await expect
      .poll(() => guard.decisions[logged]?.outcome, { timeout: 60_000 })
      .toBe("abandoned");
  });

  test("a client that does not read holds the upstream back", async () => {
    const frame = wire.line?.({ thinking: "x".repeat(65_536) }) ?? `:${"x".repeat(65_536)}\n\n`;
    const stopped = deferred();
    model.replies = [
      async (_, response) => {
        response.writeHead(200, { "content-type": wire.streamType });
        let count = 0;
        for (let flowing = true; flowing && count < 900; count += 1) {
          if (response.write(frame)) continue;
          flowing = await Promise.race([once(response, "drain"), pause(500, false)]);
        }
        stopped.resolve(count);
      },
    ];
    const response = await open(guard.url, wire.path, streamed);
    expect(await stopped.promise).toBeLessThan(900);
    response.destroy();
  });

  test("a stream gets the decision of the whole reply, however its bytes fall", async () => {
    const api = MODEL_APIS.find(({ path }) => path === wire.path);
    const written = `\n[write_file]\n${JSON.stringify(harmful.arguments)}\n`;
    const words = fc.constantFrom("Hi", " ", "\n", "é", "😀", "[", ` ${madeUpToken()} `, written);
    const replies = fc.record({
      text: fc.array(words, { maxLength: 8 }).map((parts) => parts.join("")),
      calls: fc.array(fc.constantFrom(harmful, harmless), { maxLength: 3 }),
      size: fc.integer({ min: 1, max: 40 }),
    });
    const cuts = fc.array(fc.integer({ min: 1, max: 300 }), { minLength: 1 });
    const told = ({ text, calls, finish }) => ({
      text: text.replace(/block \w+/g, "block"),
      calls,
      finish,
    });

    const property = fc.asyncProperty(replies, cuts, fc.boolean(), async (reply, sizes, hurry) => {
      model.replies = [reply];
      const whole = await turn(guard.url, { stream: false });

      const { conversation } = api.readRequest({ ...asking, tools });
      const judgement = new Judgement(conversation, defaultPolicy());
      const judge = new StreamJudge(api, "mock", judgement);
      const bytes = Buffer.from(wire.frames(reply).join(""));
      let sent = "";
      for (let at = 0, step = 0; at < bytes.length; step += 1) {
        const next = at + sizes[step % sizes.length];
        sent += judge.push(bytes.subarray(at, next)) + judge.queue.take(hurry);
        at = next;
      }
      sent += await judge.end();
      expect(judgement.outcome()).toBe(guard.decisions.at(-1).outcome);
      if (!hurry && judgement.outcome() === "passed") expect(sent).toBe(String(bytes));

      pausing(wire, [sent], 1);
      expect(told(await turn(model.url, { stream: true }))).toEqual(told(whole));
    });
    await fc.assert(property, { numRuns: 100 });
  });
});
