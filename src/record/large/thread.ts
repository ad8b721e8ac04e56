// A thread that `outlines` starts.
import { parentPort, workerData } from "node:worker_threads";
import { outlinesHere } from "./outlines.js";

for (const outline of outlinesHere(workerData)) parentPort?.postMessage(outline);
