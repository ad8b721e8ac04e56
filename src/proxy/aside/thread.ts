// A worker thread's program.
import { parentPort } from "node:worker_threads";
import { WireError } from "../../models/wire.js";
import { messageOf } from "../../text/words.js";
import { JOBS, type Jobs } from "./jobs.js";
import { isTooDeep, TOO_DEEP } from "./too-deep.js";

function answerWith(error: unknown): void {
  const isOfWire = error instanceof WireError || isTooDeep(error);
  parentPort?.postMessage({ error: isTooDeep(error) ? TOO_DEEP : messageOf(error), isOfWire });
}

parentPort
  ?.on("messageerror", answerWith)
  .on("message", ({ name, given }: { name: keyof Jobs; given: never }) => {
    try {
      parentPort?.postMessage({ result: JOBS[name](given) });
    } catch (error) {
      answerWith(error);
    }
  });
