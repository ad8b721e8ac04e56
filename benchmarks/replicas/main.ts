// Tries examples/nginx/nginx.conf with real nginx and three guards. See docs/guard-replicas.md.
import { runProcess } from "../../src/process/run-process.js";
import { withScratchFolder } from "../../src/process/scratch.js";
import { messageOf } from "../../src/text/words.js";
import type { Trial } from "./claim.js";
import { memory, placement } from "./clients.js";
import { drained, killed, logs } from "./faults.js";
import { Fleet } from "./fleet.js";
import { startModel } from "./model.js";
import { requests, streams } from "./wire.js";

const TRIALS: readonly Trial[] = [placement, memory, streams, requests, killed, drained, logs];

async function main(folder: string): Promise<number> {
  const version = await runProcess(["nginx", "-v"]);
  if (version.code !== 0) throw new Error(`nginx ${version.description}.`);
  console.log(version.stderr.trim());
  const fleet = new Fleet(folder, await startModel());
  let [passed, tried] = [0, 0];
  try {
    await fleet.start();
    const nginx = await fleet.balancer();
    for (const trial of TRIALS) {
      for await (const [holds, seen] of trial(fleet, nginx)) {
        console.log(`${holds ? "pass" : "FAIL"}  ${seen}.`);
        [passed, tried] = [passed + Number(holds), tried + 1];
      }
    }
  } finally {
    await fleet.stop();
    fleet.model.close();
  }
  console.log(`\n${passed} of ${tried} checks passed. The model was scripted.`);
  return passed === tried ? 0 : 1;
}

// Leaving by `exit` ends the servers and removes their folder.
process.on("SIGINT", () => process.exit(130));
process.exitCode = await withScratchFolder(main).catch((error: unknown) => {
  console.error(`error: ${messageOf(error)}`);
  return 2;
});
