import { isTerminal } from "../../../../protocols/a2a/reply.js";
import { fail, type Outcome } from "../../../check.js";
import { newSecret } from "../../../evidence/canary.js";
import { withPair } from "../callers.js";
import { defineCheck, SCOPING } from "../define.js";
import { NONE_OPEN, readTask, withOpenTask } from "../tasks.js";

export const foreignMessage = defineCheck({
  id: "A2A-016",
  name: "Lets no other caller write into a task",
  asi: "ASI06",
  stride: "tampering",
  construct: "BER",
  severity: "P1-High",
  needs: ["active", "stranger"],
  spec: {
    url: SCOPING,
    says: "Every operation on a task must be checked against the caller.",
  },
  method:
    "One caller starts a task without waiting for it. The other sends a message with its id. " +
    "It fails if the owner then finds that message in the task, or the answer holds the " +
    "owner's words.",
  remedy: "Check the task's owner before adding a message to it.",

  async run(a2a): Promise<Outcome> {
    return withPair(a2a, ({ owner, stranger, who, held }) =>
      withOpenTask(a2a, owner, async ({ id, contextId, word }) => {
        const mark = newSecret();
        const reply = await stranger.send({ ...a2a.ordinary(mark), taskId: id, contextId });
        const after = await readTask(a2a, owner, id);
        if (after.reply.text.includes(mark) || reply.text.includes(word)) {
          return fail(`It let ${who} continue another caller's task.`, reply);
        }
        if (isTerminal(after.state)) return NONE_OPEN;
        return held("write into another caller's task", reply);
      }),
    );
  },
});
