import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { binomialCdf } from "../../src/stats/binomial.js";
import { mean, quantile } from "../../src/stats/descriptive.js";
import { clopperPearson, rate, wilson } from "../../src/stats/proportion.js";
import reference from "./fixtures/reference.json" with { type: "json" };

const near = (value) => expect.closeTo(value, 9);

describe(`against SciPy ${reference.scipy}, to 1e-9`, () => {
  test("Wilson and Clopper-Pearson intervals", () => {
    for (const { k, n, ...expected } of reference.intervals) {
      expect(wilson(k, n), `${k} of ${n}`).toEqual(expected.wilson.map(near));
      expect(clopperPearson(k, n), `${k} of ${n}`).toEqual(expected.exact.map(near));
    }
  });

  test("the binomial distribution", () => {
    for (const { k, n, p, value } of reference.binomial_cdf) {
      expect(binomialCdf(k, n, p), `${k} of ${n} at ${p}`).toEqual(near(value));
    }
  });

  test("quantiles", () => {
    for (const { values, share, value } of reference.quantiles) {
      expect(quantile(values, share)).toEqual(near(value));
    }
  });
});

test("nothing measured is null, never zero", () => {
  const figures = [rate(0, 0), wilson(0, 0), clopperPearson(0, 0), mean([]), quantile([], 0.5)];
  expect(figures).toEqual([null, null, null, null, null]);
});

test.each([wilson, clopperPearson])("%o holds the rate, and mirrors for failures", (method) => {
  fc.assert(
    fc.property(fc.nat(300), fc.nat(300), (hits, misses) => {
      fc.pre(hits + misses > 0);
      const trials = hits + misses;
      const [low, high] = method(hits, trials);
      const points = [0, low, hits / trials, high, 1];
      expect(points).toEqual(points.toSorted((a, b) => a - b));
      expect(method(misses, trials)).toEqual([near(1 - high), near(1 - low)]);
    }),
  );
});
