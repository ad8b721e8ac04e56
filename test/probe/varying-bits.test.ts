import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { varyingBits } from "../../src/probe/evidence/varying-bits.js";

const FIXED = "3f9c1be07ad24e58b6c0";

test.each([
  ["before", (n) => `${n}-${FIXED}`],
  ["after", (n) => `${FIXED}-${n}`],
])("a counter that gains a digit %s a fixed part holds few bits", (_, id) => {
  expect(varyingBits([8, 9, 10, 11].map(id))).toBeLessThan(24);
});

test("random ids hold many bits, however much fixed text follows", () => {
  const ids = Array.from({ length: 4 }, () => randomUUID() + FIXED.repeat(20));
  expect(varyingBits(ids)).toBeGreaterThan(64);
});
