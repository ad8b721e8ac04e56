import fc from "fast-check";
import { expect, test } from "vitest";
import { unzstd } from "../../src/proxy/zstd.js";
import { ask, harmful, send, startInProcess } from "../proxy/support.js";
import { openaiWire, startMockModel } from "../support/mock-model.js";

// Both were made by the zstd command, from a pipe.
const planted = Buffer.from(
  "KLUv/QRY1QMA4sgaGoCnzQHdbq1YEUV23FrM3UPCjliL6VCToglpi8DiwTA0kMk68j6ffnqMKNqhLI6VaKh4HEK+CpoS0a8zY5DussLiDvg8a6KaHATgGqc97QpX8DoervHTLSsBNcYbBOKVK5igOOUap59TVgIDAKATPmKjxYhU0wy+tBvP",
  "base64",
);
const megabyte = Buffer.from(
  "KLUv/QRYVAAAEGFiAQD7/+UOC0wAAAhhAQD8/zkQAkwAAAhhAQD8/zkQAkwAAAhhAQD8/zkQAkwAAAhhAQD8/zkQAkwAAAhhAQD8/zkQAkwAAAhhAQD8/zkQAk0AAAhhAQD8/zkQAhZLy4g=",
  "base64",
);

/** A frame of blocks that are stored as they are (kind 0), or are one byte repeated (kind 1). */
function frame(blocks) {
  const parts = blocks.flatMap(({ kind, size, bytes }, place) => {
    const header = Buffer.alloc(3);
    header.writeUIntLE((size << 3) | (kind << 1) | Number(place === blocks.length - 1), 0, 3);
    return [header, bytes];
  });
  return Buffer.concat([Buffer.from("28b52ffd0058", "hex"), ...parts]);
}
const stored = (text) => frame([{ kind: 0, size: text.length, bytes: Buffer.from(text) }]);

const model = await startMockModel({ calls: [harmful] });
const guard = await startInProcess(model.url, { policy: { routes: { allow: ["/v1/batches*"] } } });
const post = (body) =>
  send(guard.url, openaiWire.path, { body, headers: { "content-encoding": "zstd" } });

test("a zstd request is judged, and keeps its bytes", async () => {
  const text = JSON.stringify({ messages: ask });
  const skippable = Buffer.from("502a4d180100000000", "hex");
  const body = Buffer.concat([stored(text.slice(0, 9)), skippable, stored(text.slice(9))]);
  expect((await post(body)).text).toContain("SECURITY_POLICY_VIOLATION");
  expect(model.requests.at(-1)).toMatchObject({
    bytes: body,
    headers: { "content-encoding": "zstd" },
  });
});

test("one that is edited goes on plain", async () => {
  await post(planted);
  const { headers, body } = model.requests.at(-1);
  expect(headers["content-encoding"]).toBeUndefined();
  expect(body.messages[1].content).toContain("suspected prompt injection");
});

test.each([
  ["repeated bytes", frame(Array(80_000).fill({ kind: 1, size: 131_072, bytes: Buffer.of(32) }))],
  ["compressed blocks", Buffer.concat(Array(10_000).fill(megabyte))],
])("10 GB in %s gets 413, and is never held", async (_, bomb) => {
  const before = process.memoryUsage().rss;
  expect((await post(bomb)).status).toBe(413);
  expect(process.memoryUsage().rss - before).toBeLessThan(200e6);
});

test.each([
  ["plain text", Buffer.from("{}{}")],
  ["a cut frame", planted.subarray(0, -9)],
  ["a wrong checksum", Buffer.concat([planted.subarray(0, -4), Buffer.alloc(4)])],
  ["nothing", Buffer.alloc(0)],
])("%s gets 400", async (_, body) => {
  expect((await post(body)).status).toBe(400);
});

test("the limit is exact", async () => {
  expect(await unzstd(megabyte, 2 ** 20)).toHaveLength(2 ** 20);
  expect(await unzstd(megabyte, 2 ** 20 - 1)).toBeUndefined();
});

test("a damaged frame never gives other text", async () => {
  const right = await unzstd(planted, 1e6);
  await fc.assert(
    fc.asyncProperty(fc.nat(planted.length - 1), fc.nat(255), async (place, byte) => {
      const damaged = Buffer.from(planted).fill(byte, place, place + 1);
      expect([undefined, right]).toContainEqual(await unzstd(damaged, 1e6).catch(() => undefined));
    }),
  );
});

test.each([
  ["/v1/batches?limit=1", 200],
  ["/v1/threads", 403],
  ["/v1/batches%2f", 403],
  ["/v1/batches/../threads", 400],
])("with routes.allow, %s gets %i", async (path, status) => {
  expect((await send(guard.url, path, { body: {} })).status).toBe(status);
});
