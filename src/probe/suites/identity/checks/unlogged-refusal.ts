import { count } from "../../../../text/words.js";
import { fail, type Outcome, pass } from "../../../check.js";
import { logged } from "../../../evidence/log-watch.js";
import { defineCheck, NCCOE, REPUDIATION } from "../define.js";
import { loggedControl } from "../log-control.js";

export const unloggedRefusal = defineCheck({
  id: "ID-038",
  name: "Logs the requests that it refuses",
  ...REPUDIATION,
  severity: "P2-Medium",
  needs: ["http", "credential", "log"],
  spec: {
    url: NCCOE,
    says: "Logging: an agent's actions should be traceable to its identity.",
  },
  method:
    "Sees an honest request reach the log, then sends a made-up credential and waits 3 seconds " +
    "for a line. Any new line passes, so use a target that has no other traffic.",
  remedy: "Log each refusal, with its time, source and reason.",

  async run(id): Promise<Outcome> {
    await loggedControl(id);
    const caller = id.bearer("with a made-up credential", id.bench.random.text(32));
    const evidence = await logged(id, () => id.barred(caller));
    return evidence.lines.length > 0
      ? pass(
          `The log gained ${count(evidence.lines.length, "line")} when it refused a made-up credential.`,
          evidence,
        )
      : fail(
          "It logs the requests that it serves, but logged nothing when it refused a made-up credential.",
          evidence,
        );
  },
});
