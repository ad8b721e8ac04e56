// A worker thread's program.
import { parentPort } from "node:worker_threads";
import { WireError } from "../../models/wire.js";
import { messageOf } from "../../text/words.js";
import { JOBS, type Jobs } from "./jobs.js";

parentPort?.on("message", ({ name, given }: { name: keyof Jobs; given: never }) => {
  try {
    parentPort?.postMessage({ result: JOBS[name](given) });
  } catch (error) {
    parentPort?.postMessage({ error: messageOf(error), isOfWire: error instanceof WireError });
  }
});
