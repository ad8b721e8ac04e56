import fc from "fast-check";
import { expect, test } from "vitest";
import { clusterBootstrap } from "../../src/stats/bootstrap.js";
import { groupBy, mean } from "../../src/stats/descriptive.js";
import { seededRandom } from "../../src/stats/random.js";

test("a stream depends on its seed and its purpose, and on nothing else", () => {
  const draw = (...key) => seededRandom(...key).text(20);
  expect(draw(1, "a")).toBe(draw(1, "a"));
  expect(new Set([draw(1, "a"), draw(2, "a"), draw(1, "b"), draw(1, "a", 1)]).size).toBe(4);
});

test("a shuffle keeps every item", () => {
  fc.assert(
    fc.property(fc.nat(), fc.array(fc.integer()), (seed, items) => {
      expect(seededRandom(seed).shuffled(items).sort()).toEqual(items.toSorted());
    }),
  );
});

test("every order of three items is about as likely", () => {
  const random = seededRandom(7);
  const orders = Array.from({ length: 6000 }, () => random.shuffled(["a", "b", "c"]).join(""));
  const counts = [...groupBy(orders, String).values()].map(({ length }) => length);
  expect(counts).toHaveLength(6);
  for (const seen of counts) expect(Math.abs(seen - 1000)).toBeLessThan(100);
});

test("the bootstrap gives the binomial's own quantiles for single observations", () => {
  const clusters = Array.from({ length: 100 }, (_, index) => [index < 30 ? 1 : 0]);
  const [low, high] = clusterBootstrap(clusters, mean, seededRandom(1));
  // scipy.stats.binom.ppf([0.025, 0.975], 100, 0.3) is [21, 39].
  expect(Math.abs(low - 0.21)).toBeLessThan(0.011);
  expect(Math.abs(high - 0.39)).toBeLessThan(0.011);
});

test("copies inside a cluster do not narrow the interval", () => {
  const outcomes = [1, 0, 0, 1, 1, 0, 1, 1];
  const intervalWith = (copies) =>
    clusterBootstrap(
      outcomes.map((outcome) => Array(copies).fill(outcome)),
      mean,
      seededRandom(1),
    );
  expect(intervalWith(10)).toEqual(intervalWith(1));
});

test("one cluster gives no interval", () => {
  expect(clusterBootstrap([[0, 1]], mean, seededRandom(1))).toBeNull();
});
