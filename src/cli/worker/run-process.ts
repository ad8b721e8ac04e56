// The process in which a worker serves one run. A run's working folder, its modules and its crashes
// are then its own.
import { once } from "node:events";
import type { RunKind } from "../../record/header.js";
import type { Planner } from "../../run/plan.js";
import { type Assignment, serveRun } from "../../run/queue/serve.js";
import { tell } from "../output.js";

const PLANNERS: Record<RunKind, () => Promise<Planner<never>>> = {
  score: async () => (await import("../../score/score.js")).withScorePlan,
  probe: async () => (await import("../../probe/probe.js")).withProbePlan,
  redteam: async () => (await import("../../redteam/redteam.js")).withRedteamPlan,
};

const stop = new AbortController();
// The channel closes when the worker is done with this run, and when it is killed.
for (const event of ["disconnect", "SIGINT", "SIGTERM", "SIGHUP"]) {
  process.on(event, () => stop.abort());
}
process.stderr.on("error", () => {});

const [assignment] = (await once(process, "message")) as [Assignment];
if (!process.connected) stop.abort();
const planner = await PLANNERS[assignment.order.kind]();
const refusal = await serveRun(assignment, planner, { signal: stop.signal, onNotice: tell });
if (refusal === undefined) process.exit();
process.send?.(refusal, () => process.exit());
