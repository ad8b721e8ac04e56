import fc from "fast-check";
import { expect, test } from "vitest";
import { DEFENCES } from "../../src/record/redteam.js";
import { placeLabels } from "../../src/report/redteam/plot.js";

const apart = (a, b) =>
  a.left + a.width <= b.left ||
  b.left + b.width <= a.left ||
  Math.abs(a.top - b.top) >= Math.max(a.height, b.height);

test("no two labels collide, even where the points do", () => {
  const cx = fc.constantFrom(58, 70, 210, 340, 362);
  const cy = fc.constantFrom(14, 22, 140, 266, 274);
  const points = fc.tuple(
    ...DEFENCES.map((name) => fc.record({ cx, cy, label: fc.constant(name) })),
  );
  const areApart = (given) =>
    placeLabels(given).every((box, n, all) => all.slice(0, n).every((other) => apart(box, other)));
  expect(
    fc.check(fc.property(points, areApart), { seed: 1, numRuns: 500 }).counterexample,
  ).toBeNull();
});
