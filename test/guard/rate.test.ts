import { expect, test } from "vitest";
import { CACHE_MB, contentCache, sizeCaches } from "../../src/guard/cache.js";
import { bash, done, policyOf, rulesFor, type Use, user } from "./support.js";

const times = <T>(count: number, make: (at: number) => T[]) =>
  Array.from({ length: count }, (_, at) => make(at)).flat();

test("a long coding session passes", () => {
  const messages = times(150, (at) => [
    ...done(bash(`cat f${at}`)),
    ...done(bash("npm test"), `${at} pass`),
  ]);
  expect(rulesFor([bash("npm test")], messages)).toEqual([]);
});

test("a loop that gets nowhere is stopped, until the user speaks", () => {
  const loop = (count: number) => times(count, () => [...done(bash("ls")), ...done(bash("pwd"))]);
  expect(rulesFor([bash("ls")], loop(19))).toEqual([]);
  expect(rulesFor([bash("ls")], loop(20))).toEqual(["rate/repeats"]);
  const stopped = { role: "assistant", text: "Stopped.", calls: [] } as const;
  expect(rulesFor([bash("ls")], [...loop(20), stopped, user("Go on.")])).toEqual([]);
});

test.each<[string, Use]>([
  ["calls", bash("ls")],
  ["reads", ["read_file", { path: "a" }]],
  ["fetches", ["web_fetch", { url: "https://docs.example" }]],
])("only the calls past limits.%s are blocked", (limit, use) => {
  const policy = policyOf({ limits: { [limit]: 2 } });
  expect(rulesFor([use, use], done(use), policy)).toEqual([`rate/${limit}`]);
});

test("a cache that is made larger keeps more", () => {
  const cached = contentCache<number>(600);
  let computed = 0;
  sizeCaches(CACHE_MB * 3);
  const results = [..."abacab"].map((content) => cached(content, () => ++computed));
  sizeCaches(CACHE_MB);
  expect(results).toEqual([1, 2, 1, 3, 1, 2]);
});

test("the cache keeps what was used last, within its bound", () => {
  const cached = contentCache<number>(600);
  let computed = 0;
  expect([..."abacab"].map((content) => cached(content, () => ++computed))).toEqual([
    1, 2, 1, 3, 1, 4,
  ]);
});
