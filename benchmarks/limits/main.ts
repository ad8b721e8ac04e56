// Gives Assay input past each stated limit, under a cap on memory. It exits with 1 unless each is
// refused in so many words. It needs Linux. Usage: npm run check:limits -- [GROUP...]
import { withScratchFolder } from "../../src/process/scratch.js";
import { printable } from "../../src/text/printable.js";
import { messageOf } from "../../src/text/words.js";
import { chosen } from "../chosen.js";
import { MEMORY_CAP_MB, withBench } from "./bench.js";
import { GROUPS } from "./cases/list.js";

const PATIENCE_MS = 120_000;
const CRASH =
  /out of memory|allocation failed|bad_alloc|call stack size|^It was killed|^ +at .*:\d+/im;

const seconds: number[] = [];
let failures = 0;
for (const group of chosen(GROUPS, process.argv.slice(2))) {
  console.log(group.name);
  for (const { name, attempt, told } of group.cases) {
    const began = performance.now();
    const said = await withScratchFolder((folder) =>
      withBench(folder, AbortSignal.timeout(PATIENCE_MS), attempt),
    ).catch((error: unknown) => new Error(messageOf(error)));
    const took = (performance.now() - began) / 1000;
    seconds.push(took);
    const isRefused = typeof said === "string" && told.test(said) && !CRASH.test(said);
    console.log(`  ${isRefused ? "refused" : "FAILED "} ${took.toFixed(1).padStart(5)} s  ${name}`);
    if (isRefused) continue;
    failures++;
    console.log(`    wanted ${told}, and got: ${printable(String(said).slice(-800))}`);
  }
}
console.log(
  `\n${seconds.length - failures} of ${seconds.length} refused under ${MEMORY_CAP_MB} MB; ` +
    `the slowest took ${Math.max(...seconds).toFixed(1)} s.`,
);
process.exit(failures > 0 ? 1 : 0);
