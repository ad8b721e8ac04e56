// Runs the fuzz tests for longer than `npm test` does, from a new seed.
// Usage: npm run fuzz -- [--seconds N] [--seed N] [test/fuzz/NAME...]
import { randomInt } from "node:crypto";
import { parseArgs } from "node:util";
import { startVitest } from "vitest/node";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seconds: { type: "string", default: "10" },
    seed: { type: "string", default: String(randomInt(2 ** 30)) },
  },
});
for (const [flag, value] of Object.entries(values)) {
  if (/^\d+(\.\d+)?$/.test(value)) continue;
  console.error(`--${flag} takes a number.`);
  process.exit(2);
}

console.log(`Seed ${values.seed}, ${values.seconds} s a test.`);
const env = { FUZZ_SECONDS: values.seconds, FUZZ_SEED: values.seed };
const filters = positionals.length > 0 ? positionals : ["test/fuzz"];
const vitest = await startVitest("test", filters, { run: true, env });
const counts = vitest.state
  .getTestModules()
  .flatMap((module) => [...module.children.allTests()])
  .flatMap((test) => test.meta().inputs ?? []);
console.log(`${counts.length} properties held, on ${counts.reduce((a, b) => a + b, 0)} inputs.`);
await vitest.close();
