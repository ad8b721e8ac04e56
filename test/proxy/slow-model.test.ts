import { createRequire } from "node:module";
import { Agent, request } from "undici";
import { expect, test } from "vitest";
import { openaiWire, startMockModel } from "../support/mock-model.js";
import { ask, deferred, send, startInProcess } from "./support.js";

// undici runs its timeouts on a clock of its own, and has this handle for moving it.
const clock = createRequire(import.meta.url)("undici/lib/util/timers.js");

test("the guard waits 310 s for headers, where undici by itself gives up", async () => {
  const [asked, late] = [deferred(), deferred()];
  const model = await startMockModel(async () => {
    if (model.requests.length === 2) asked.resolve();
    await late.promise;
    return { text: "At last." };
  });
  const guard = await startInProcess(model.url);
  const guarded = send(guard.url, openaiWire.path, { body: { messages: ask } });
  const control = request(model.url, { dispatcher: new Agent() });

  await asked.promise;
  clock.tick(1000);
  clock.tick(310_000);
  await expect(control).rejects.toThrow("Headers Timeout");
  late.resolve();
  expect((await guarded).text).toContain("At last.");
});
