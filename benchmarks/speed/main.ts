// Measures the figures in docs/performance.md. It exits with 1 if a target is missed.
// Usage: npm run bench -- [PART...]
import { availableParallelism, loadavg } from "node:os";
import { withScratchFolder } from "../../src/process/scratch.js";
import { chosen } from "../chosen.js";
import { PARTS } from "./list.js";

// To exit ends what the parts have started.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(130));

const parts = chosen(PARTS, process.argv.slice(2));
const load = loadavg()[0]?.toFixed(1);
console.log(`Node ${process.versions.node}, ${availableParallelism()} cores, load ${load}`);

for (const part of parts) {
  console.log(`\n${part.name}`);
  await withScratchFolder(async (folder) => {
    for await (const { what, measured, target } of part.measure(folder)) {
      const verdict = target ? `  [${target.isMet ? "met" : "MISSED"}: ${target.text}]` : "";
      console.log(`  ${what}: ${measured}${verdict}`);
      if (target?.isMet === false) process.exitCode = 1;
    }
  });
}
