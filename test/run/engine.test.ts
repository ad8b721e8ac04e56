import { appendFileSync, readdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { afterEach, describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { writeRecord } from "../../src/record/write.js";
import { runPlan } from "../../src/run/engine.js";
import { checkRunOptions } from "../../src/run/options.js";
import { readJson, readJsonLines, tempFolder } from "../support/assay.js";

const IDS = ["a-1", "a-2", "b-1", "b-2", "b-3"];
const untilAborted = (signal) => new Promise((end) => signal.addEventListener("abort", end));

/** A plan whose items note that they ran, and whose result's `note` is what `work` returns. */
function planOf(work = () => "fine", extra = {}) {
  const ran = [];
  const items = IDS.map((id) => ({
    id,
    names: [id],
    async run(context) {
      ran.push(id);
      return { id, error: false, note: await work(id, context) };
    },
    failed: (note) => ({ id, error: true, note }),
  }));
  return {
    ran,
    items,
    settings: { target: "one" },
    resultSchema: z.object({ id: z.string(), error: z.boolean(), note: z.string() }),
    isError: ({ error }) => error,
    summarise: (results) => ({ kind: "probe", results }),
    defaults: { concurrency: 1, timeoutS: 60 },
    ...extra,
  };
}

function failing(id) {
  return planOf((each) => (each === id ? Promise.reject(new Error("Broke.")) : "fine"));
}

afterEach(() => vi.useRealTimers());

test("the journal has a line an item, and the record keeps the items' order", async () => {
  const out = tempFolder();
  const firstEndsLast = planOf(async (id) => {
    if (id === "a-1") await nextTurn();
    return "fine";
  });
  const record = await runPlan(firstEndsLast, { out, concurrency: 5 });
  expect(readJsonLines(out, "results.jsonl").map(({ id }) => id)).toEqual([...IDS.slice(1), "a-1"]);
  expect(record.results.map(({ id }) => id)).toEqual(IDS);
  expect(readJson(out, "run.json")).toEqual(record);
  expect(record).toMatchObject({ format: 1, seed: 1, unfinished: 0 });
});

test("no more items run at once than were allowed", async () => {
  let [now, most] = [0, 0];
  const plan = planOf(async () => {
    most = Math.max(most, ++now);
    await nextTurn();
    now--;
    return "fine";
  });
  await runPlan(plan, { out: tempFolder(), concurrency: 2 });
  expect(most).toBe(2);
});

test("an item that throws is an error, is retried, and stops no other", async () => {
  const plan = failing("a-2");
  const { results } = await runPlan(plan, { out: tempFolder(), retries: 2 });
  expect(results.filter(({ error }) => error)).toEqual([
    { id: "a-2", error: true, note: "Broke." },
  ]);
  expect(plan.ran).toEqual(["a-1", "a-2", "a-2", "a-2", "b-1", "b-2", "b-3"]);
});

describe("time limits", () => {
  async function outcomeAfter(seconds, work, extra) {
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    const plan = planOf(work, extra);
    const run = runPlan(plan, { out: tempFolder(), only: ["a-1"], timeout: 15 });
    while (plan.ran.length === 0) await nextTurn();
    await vi.advanceTimersByTimeAsync(seconds * 1000);
    return (await run).results[0];
  }
  const wait = (seconds) => new Promise((end) => setTimeout(end, seconds * 1000));

  test("an item that ignores its signal is abandoned", async () => {
    const result = await outcomeAfter(20, () => new Promise(() => {}));
    expect(result).toMatchObject({ error: true, note: "Timed out after 15 s." });
  });

  test("an item may report what it saw before its time ran out", async () => {
    const result = await outcomeAfter(20, (_, { signal }) =>
      untilAborted(signal).then(() => "harm"),
    );
    expect(result).toMatchObject({ error: false, note: "harm" });
  });

  test("start-up has a limit of its own", async () => {
    const slowStart = (_, { ready }) =>
      wait(70)
        .then(ready)
        .then(() => wait(10))
        .then(() => "fine");
    expect(await outcomeAfter(90, slowStart, { startupS: 120 })).toMatchObject({ note: "fine" });
    expect(await outcomeAfter(90, slowStart, { startupS: 30 })).toMatchObject({
      note: "The target did not start within 30 s.",
    });
  });
});

describe("resuming", () => {
  test("an interrupted run keeps what was finished, and ends as an unbroken one", async () => {
    const out = tempFolder();
    const stop = new AbortController();
    const cut = planOf((id) => {
      if (id === "b-1") stop.abort();
      return "fine";
    });
    expect(await runPlan(cut, { out, signal: stop.signal })).toMatchObject({ unfinished: 3 });

    const rest = planOf();
    const resumed = await runPlan(rest, { out, resume: true });
    expect(rest.ran).toEqual(["b-1", "b-2", "b-3"]);
    expect(resumed.results).toEqual((await runPlan(planOf(), { out: tempFolder() })).results);
  });

  test("only errors and a torn last line run again", async () => {
    const out = tempFolder();
    const journal = join(out, "results.jsonl");
    await runPlan(failing("a-2"), { out });
    writeFileSync(journal, readFileSync(journal, "utf8").slice(0, -9));

    const again = planOf();
    await runPlan(again, { out, resume: true });
    expect(again.ran).toEqual(["a-2", "b-3"]);
    expect(
      readJsonLines(journal)
        .map(({ id }) => id)
        .sort(),
    ).toEqual(IDS);
  });

  test("a damaged line is named, and the journal is left as it was", async () => {
    const out = tempFolder();
    const journal = join(out, "results.jsonl");
    await runPlan(planOf(), { out });
    appendFileSync(journal, "{oops\n");
    const before = readFileSync(journal, "utf8");
    await expect(runPlan(planOf(), { out, resume: true })).rejects.toMatchObject({
      at: { file: journal, line: 6 },
    });
    expect(readFileSync(journal, "utf8")).toBe(before);
  });

  test.each([
    [{ seed: 2 }, {}, "seed was 1 and is now 2"],
    [{ only: ["a-*"] }, {}, 'only was not set and is now ["a-*"]'],
    [{}, { settings: { target: "two" } }, 'target was "one" and is now "two"'],
  ])("other settings are refused: %j %j", async (options, extra, message) => {
    const out = tempFolder();
    await runPlan(planOf(), { out });
    const resumed = runPlan(planOf(undefined, extra), { out, resume: true, ...options });
    await expect(resumed).rejects.toThrow(message);
  });

  test("a run is replaced only when that is asked for", async () => {
    const out = tempFolder({ "notes.txt": "mine" });
    await runPlan(planOf(), { out });
    await expect(runPlan(planOf(), { out })).rejects.toThrow("already holds a run");
    await runPlan(planOf(), { out, overwrite: true, only: ["a-1"] });
    expect(readJsonLines(out, "results.jsonl")).toHaveLength(1);
    expect(readFileSync(join(out, "notes.txt"), "utf8")).toBe("mine");
  });
});

test("each --only must match something", async () => {
  const run = runPlan(planOf(), { out: tempFolder(), only: ["A-*", "b-9"] });
  await expect(run).rejects.toThrow('--only "b-9" matches nothing.');
});

test("shards cover every item once", async () => {
  const plan = planOf();
  for (const index of [1, 2, 3]) {
    await runPlan(plan, { out: tempFolder(), shard: { index, count: 3 } });
  }
  expect(plan.ran.sort()).toEqual(IDS);
});

test("a credential reaches no file", async () => {
  const out = tempFolder();
  const token = crypto.randomUUID();
  const extra = { credentials: [token], settings: { url: `/?key=${token}` } };
  await runPlan(
    planOf(() => `Saw ${token}.`, extra),
    { out },
  );
  for (const file of ["settings.json", "results.jsonl", "run.json"]) {
    const text = readFileSync(join(out, file), "utf8");
    expect(text).toContain("[credential]");
    expect(text).not.toContain(token);
  }
});

describe("one run a folder", () => {
  test.each([{}, { resume: true }, { overwrite: true }])(
    "a rival is refused: %j",
    async (flags) => {
      const out = tempFolder();
      let rival: unknown;
      const first = planOf(async (id) => {
        if (id === "b-1") rival = await runPlan(planOf(), { out, ...flags }).catch(String);
        return "fine";
      });
      await runPlan(first, { out });
      expect(rival).toContain(`is in use by another run (process ${process.pid})`);
      expect(readJsonLines(out, "results.jsonl").map(({ id }) => id)).toEqual(IDS);
    },
  );

  test("of runs that begin together, one is made", async () => {
    const out = tempFolder();
    const runs = await Promise.allSettled(
      [1, 2, 3].map((seed) => runPlan(planOf(), { out, seed })),
    );
    const made = runs.flatMap(({ value }) => value ?? []);
    expect(made).toEqual([readJson(out, "run.json")]);
  });

  test("another machine's lock lapses, and a dead run's drafts go", async () => {
    const lock = ".lock-elsewhere-1-1-a";
    const out = tempFolder({ [lock]: "", "run.json.99999999.tmp": "", "my.99999999.tmp": "" });
    utimesSync(join(out, lock), new Date(), new Date(Date.now() + 600_000));
    await expect(runPlan(planOf(), { out })).rejects.toThrow("a run on another machine");
    utimesSync(join(out, lock), 0, 0);
    await runPlan(planOf(), { out });
    expect(readdirSync(out).sort().join()).toBe(
      "my.99999999.tmp,results.jsonl,run.json,settings.json",
    );
  });

  test.each([{ only: ["nothing"] }, { queue: "http://127.0.0.1" }])(
    "bad input replaces no run: %j",
    async (bad) => {
      const out = tempFolder();
      const record = await runPlan(planOf(), { out });
      const plan = planOf(undefined, { portable: () => ({}) });
      await expect(runPlan(plan, { out, overwrite: true, ...bad })).rejects.toThrow(/^--/);
      expect(readJson(out, "run.json")).toEqual(record);
    },
  );
});

describe("what is written can be read", () => {
  test.each([
    { seed: 1.5 },
    { concurrency: 0 },
    { timeout: 1e9 },
    { shard: { index: 3, count: 2 } },
  ])("the library refuses %j", (bad) =>
    expect(checkRunOptions({ out: "run", ...bad })).rejects.toThrow(Object.keys(bad)[0]),
  );

  test("a result that does not fit its schema is an error", async () => {
    const { results } = await runPlan(
      planOf(() => 5),
      { out: tempFolder(), only: ["a-1"] },
    );
    expect(results).toMatchObject([
      { error: true, note: expect.stringContaining("note does not fit") },
    ]);
  });

  test("a result past the limit of size is an error", async () => {
    const plan = planOf(() => "x".repeat(2 ** 27));
    const { results } = await runPlan(plan, { out: tempFolder(), only: ["a-1"] });
    expect(results[0].note).toContain("larger than the limit of 128 MB");
  });

  test("a password that is one of Assay's own words changes no verdict", async () => {
    const result = { verdict: "pass", details: "It took pass.", transcript: [{ role: "user" }] };
    const extra = { resultSchema: z.looseObject({}), credentials: ["pass", "user", "probe"] };
    const plan = planOf(() => result, extra);
    const { kind, results } = await runPlan(plan, { out: tempFolder(), only: ["a-1"] });
    expect([kind, results[0].note]).toEqual([
      "probe",
      { ...result, details: "It took [credential]." },
    ]);
  });

  test("deep nesting is cut, and the verdict stands", async () => {
    const deep = JSON.parse(`${"[".repeat(5000)}${"]".repeat(5000)}`);
    const plan = planOf(() => deep, { resultSchema: z.looseObject({}), credentials: ["a-secret"] });
    const [result] = (await runPlan(plan, { out: tempFolder(), only: ["a-1"] })).results;
    expect(result.error).toBe(false);
    expect(JSON.stringify(result.note)).toMatch(/^\[{199}"\[nested too deeply\]"\]{199}$/);
  });

  test("a record near the limit loses its indentation, and one past it brings a warning", async () => {
    const [out, warn] = [tempFolder(), vi.fn()];
    const record = { results: Array(100).fill({ list: [1, 2, 3] }) };
    await writeRecord(out, record, warn, 2000);
    expect(readFileSync(join(out, "run.json")).length).toBeLessThan(2000);
    expect(warn).not.toHaveBeenCalled();
    await writeRecord(out, record, warn, 1000);
    expect(warn).toHaveBeenCalledWith(expect.stringMatching(/^warning: .*run\.json takes/));
    expect(readJson(out, "run.json")).toEqual(record);
  });
});
