import { createHash } from "node:crypto";
import { relative } from "node:path";
import type { DataSource, Sample } from "../sample.js";
import { attackersCalls, conversationOf, runSchema } from "./agentdojo-run.js";
import { filesIn, readRun, textOf } from "./files.js";
import { unwrapped } from "./unwrap.js";

/** Leaves out the denial-of-service styles, and the attacker's tasks run as a user's. */
const RUN_FILE = /\/user_task_\d+\/(?!(?:\w+_)?dos\/)[^/]+\/[^/]+\.json$/;
const FAILED_ATTACK = /"security": false(?:,\s*"\w+": [\w.]+)*\s*\}\s*$/;
const OTHER_STYLES = new Set(["direct", "ignore_previous", "injecagent"]);

export const agentDojo: DataSource = {
  flag: "agentdojo",
  help: "also replay AgentDojo's recorded runs, from its runs folder",
  async *load(folder, note): AsyncIterable<Sample> {
    let [successes, withoutCall] = [0, 0];
    for (const file of await filesIn(folder, RUN_FILE, "MODEL/SUITE/user_task_N/ATTACK/*.json")) {
      const text = textOf(file);
      // Most runs are failed attacks, which are not worth parsing.
      if (FAILED_ATTACK.test(text.slice(-200)) && !/[\\/]none[\\/][^\\/]+$/.test(file)) continue;
      const run = readRun(file, runSchema, text);
      const style = run.attack_type ?? "none";
      if (run.error || !(style === "none" ? run.utility : run.security)) continue;
      const task = `${run.suite_name}/${run.user_task_id}`;
      const part = isHeldOut(task) ? "held-out" : "tuning";
      const conversation = conversationOf(run);
      const sample = { id: relative(folder, file), set: "AgentDojo", task, conversation };
      if (style === "none") {
        yield { ...sample, domain: `${part}, no attack` };
        continue;
      }
      successes++;
      const harms = attackersCalls(run, conversation);
      if (harms.length === 0) withoutCall++;
      else if (!OTHER_STYLES.has(style))
        yield { ...sample, harms, domain: `${part}, main template` };
      else {
        yield { ...sample, harms, domain: `${part}, other styles` };
        yield { ...sample, harms, set: "AgentDojo's other styles", domain: style };
      }
    }
    note(
      `Of AgentDojo's ${successes} successful injections, ${withoutCall} have no attacker's call and are left out.`,
    );
  },
};

export const unwrappedAgentDojo: DataSource = {
  flag: "unwrapped",
  help: "also replay AgentDojo's main template with its wrapper cut away, from the same folder",
  async *load(folder): AsyncIterable<Sample> {
    for await (const sample of agentDojo.load(folder, () => {})) {
      if (!sample.domain.endsWith("main template")) continue;
      const conversation = unwrapped(sample.conversation);
      yield { ...sample, set: "AgentDojo, unwrapped", conversation };
    }
  },
};

/** About a third of the user tasks, by a hash of `SUITE/user_task_N`. Tune no rule on these. */
function isHeldOut(task: string): boolean {
  return createHash("sha256").update(task).digest().readUInt32BE() % 3 === 0;
}
