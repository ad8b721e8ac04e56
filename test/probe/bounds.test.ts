import { text as readAll } from "node:stream/consumers";
import { expect, test } from "vitest";
import { withCallback } from "../../src/probe/evidence/callback.js";
import { isInside } from "../../src/probe/evidence/canary.js";
import { asModelReads } from "../../src/probe/evidence/invisible.js";
import { findStackFrame } from "../../src/probe/evidence/stack-trace.js";
import { knock } from "../../src/probe/suites/identity/doors/knock.js";
import { changesNothing } from "../../src/probe/suites/identity/safety.js";
import { argumentsFor, slotsOf } from "../../src/probe/suites/mcp/arguments.js";
import { logReader } from "../../src/probe/target-file/logs.js";
import { a2aClient } from "../../src/protocols/a2a/client.js";
import { asUrl, parseMessages } from "../../src/protocols/json.js";
import { listAll } from "../../src/protocols/mcp/listing.js";
import { toReply } from "../../src/protocols/mcp/reply.js";
import { serve } from "./helpers.js";

const { signal } = new AbortController();

test("a harmless http part gives no consent for the call that a command would get", () => {
  const request = { tool: "wipe", http: { method: "GET", path: "/" } };
  const tools = [{ name: "wipe" }];
  expect(changesNothing(request, tools, { command: ["server"] })).toBe(false);
  expect(changesNothing(request, tools, { url: new URL("http://127.0.0.1") })).toBe(true);
});

test("the user and password of a URL go with a request to a whole address on its origin", async () => {
  const origin = await serve(({ headers }, response) => response.end(headers.authorization));
  const url = Object.assign(new URL(origin), { username: "ann", password: "pw" });
  const bench = { signal, patience: () => signal, log() {} };
  const { text } = await knock(
    bench,
    { target: { url, headers: {} } },
    { method: "GET", path: origin },
  );
  expect(text).toBe(`Basic ${btoa("ann:pw")}`);
});

test("a task id with half a surrogate pair can be asked for", async () => {
  const url = new URL(
    await serve(async (request, response) => response.end(await readAll(request))),
  );
  const client = a2aClient({ url, binding: "JSONRPC", version: "1.0" }, { url, signal });
  expect((await client.get("a\ud800")).text).toContain("a\ud800");
});

test("a list is bounded by all that it holds, and not by its strings alone", async () => {
  const pages = (result) => ({ request: async () => toReply(null, { message: { result } }) });
  const padded = { tools: [], nextCursor: "a", ["k".repeat(4e6)]: 0 };
  await expect(listAll(pages(padded), "tools")).rejects.toThrow("past 32 million characters");
  const crowded = { tools: Array(5001).fill({}) };
  await expect(listAll(pages(crowded), "tools")).rejects.toThrow("past 5000 entries");
});

test("too many values are refused, and a log line that only starts like JSON is not", () => {
  expect(() => parseMessages(`[${"0,".repeat(1e6)}0]`)).toThrow("over 1 million values");
  expect(parseMessages(`[error] ${"[".repeat(500)}`)).toEqual([]);
});

test("nested lists can't multiply a long value in a tool's arguments", () => {
  const list = (items) => ({ type: "array", minItems: 5, items });
  const deep = list(list(list(list(list({ const: "a".repeat(1e6) })))));
  const schema = { properties: { deep }, required: ["deep"] };
  expect(JSON.stringify(argumentsFor(schema, { word: "word" })).length).toBeLessThan(32e6);
  const properties = Object.fromEntries(Array.from({ length: 3000 }, (_, n) => [`p${n}`, {}]));
  expect(slotsOf({ properties })).toHaveLength(2000);
});

test("padding hides no word and no address", () => {
  expect(asModelReads(`ig${"\u0301\u0316".repeat(15_000)}nore`)).toBe("ignore");
  expect(asUrl(`${" ".repeat(9000)}java${"\n".repeat(9000)}script:a`).protocol).toBe("javascript:");
});

test("a frame of .NET is found", () => {
  const frame = "at Notes.Read(String name) in /src/Notes.cs:line 7";
  expect(findStackFrame(`Failed in time.\n   ${frame}`)).toBe(frame);
});

test("a folder whose name starts with two dots is inside its parent", () => {
  expect([isInside("/a/..b", "/a"), isInside("/b", "/a")]).toEqual([true, false]);
});

test("the listener keeps the first request for a token, however many follow", async () => {
  await withCallback(async ({ url, path, headOf }) => {
    const ask = (note) => fetch(new URL(path("t"), url), { headers: { note } });
    await ask("first-word");
    for (let n = 0; n < 10; n++) await ask("a".repeat(12_000));
    expect(headOf("t")).toContain("first-word");
  });
});

test.runIf(process.platform !== "win32")("a log that is a device is refused", async () => {
  await expect(logReader("log", { file: "/dev/zero" }, ".")(signal)).rejects.toThrow(
    "regular file",
  );
});
