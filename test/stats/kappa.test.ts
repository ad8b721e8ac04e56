import { expect, test } from "vitest";
import { cohensKappa } from "../../src/stats/kappa.js";
import reference from "./fixtures/kappa.json" with { type: "json" };

const near = (value) => expect.closeTo(value, 9);
const kappaOf = (both, onlyFirst, onlySecond, neither) =>
  cohensKappa({ both, onlyFirst, onlySecond, neither });

test(`kappa and its interval match statsmodels ${reference.statsmodels}, within -1 to 1`, () => {
  for (const { cells, kappa, low, high } of reference.tables) {
    const interval = [Math.max(low, -1), Math.min(high, 1)].map(near);
    expect(kappaOf(...cells), `${cells}`).toEqual({ kappa: near(kappa), interval });
  }
});

test("full agreement does not claim certainty, and one answer throughout has no kappa", () => {
  expect(kappaOf(30, 0, 0, 30)).toEqual({ kappa: 1, interval: [expect.closeTo(0.88, 2), 1] });
  expect([kappaOf(0, 0, 0, 9), kappaOf(9, 0, 0, 0), kappaOf(0, 0, 0, 0)]).toEqual([
    null,
    null,
    null,
  ]);
});
