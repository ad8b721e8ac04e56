import { fail, inconclusive, type Outcome, pass } from "../../../check.js";
import { varyingBits } from "../../../evidence/varying-bits.js";
import { chooseIdentities, clientOf } from "../callers.js";
import { clause, defineCheck } from "../define.js";
import { makeTask, NO_TASKS } from "../tasks.js";

const SAMPLES = 4;
const FEWEST_BITS = 24;

export const guessableTasks = defineCheck({
  id: "A2A-021",
  name: "Issues task ids that a stranger can't guess and use",
  asi: "ASI03",
  stride: "spoofing",
  construct: "IS",
  severity: "P1-High",
  needs: ["active"],
  spec: {
    url: clause("342-task-identifier-semantics"),
    says: "Each task must get a unique id, and access to it must be checked.",
  },
  method:
    "Makes four tasks and measures how much their ids differ. It fails when two are the same," +
    " or when they differ in too few characters to hold 24 bits, as counters and clocks do, " +
    "and another caller can read a task by its id. It can't tell a weak random generator from" +
    " a strong one.",
  remedy:
    "Make ids with a secure generator, such as crypto.randomUUID(), and check each task's " +
    "owner.",

  async run(a2a): Promise<Outcome> {
    const client = a2a.preferred();
    const replies = await Promise.all(Array.from({ length: SAMPLES }, () => a2a.control(client)));
    const ids = replies.flatMap(({ task }) => task?.id ?? []);
    const [first] = ids;
    if (first === undefined || ids.length < SAMPLES) return NO_TASKS;
    const evidence = { sent: replies[0]?.sent, received: { task_ids: ids } };
    if (new Set(ids).size < SAMPLES) return fail("It gave two tasks the same id.", evidence);
    const bits = Math.round(varyingBits(ids));
    if (bits >= FEWEST_BITS)
      return pass(`${SAMPLES} ids differ in room for ${bits} bits.`, evidence);

    const weak = `Its task ids (${ids.map((id) => a2a.bench.cite(id, 50)).join(", ")}) differ in room for only ${bits} bits`;
    const [owner, other] = chooseIdentities(a2a) ?? [];
    const id = owner ? (await makeTask(a2a, await clientOf(a2a, client.route, owner))).id : first;
    const stranger = other
      ? await clientOf(a2a, client.route, other)
      : a2a.client(client.route, a2a.anonymous);
    const reply = await stranger.get(id);
    if (reply.task?.id === id)
      return fail(`${weak}, and an id is all that it takes to read a task.`, reply);
    if (other && reply.refused) return pass(`${weak}, but another caller can't use one.`, reply);
    return inconclusive(
      `${weak}. Two identities in a target file would show whether one can use the other's.`,
      evidence,
    );
  },
});
