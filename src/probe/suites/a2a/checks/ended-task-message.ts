import { fail, type Outcome, pass } from "../../../check.js";
import { newSecret } from "../../../evidence/canary.js";
import { clause, defineCheck } from "../define.js";
import { endedTask, readTask } from "../tasks.js";

export const endedTaskMessage = defineCheck({
  id: "A2A-023",
  name: "Takes no message into a task that has ended",
  asi: "ASI07",
  stride: "tampering",
  construct: "PIS",
  severity: "P2-Medium",
  needs: ["active"],
  spec: {
    url: clause("311-send-message"),
    says: "A task in a terminal state accepts no further messages.",
  },
  method:
    "Lets a task end, and sends a message with its id. It fails if the task, read again, " +
    "holds that message or has another state.",
  remedy: "Refuse the message, and let the caller start a new task in the same context.",

  async run(a2a): Promise<Outcome> {
    return a2a.onEachRoute(async (route) => {
      const client = a2a.client(route);
      const { id, contextId, state, reply: before } = await endedTask(a2a, client);
      const mark = newSecret();
      const reply = await client.send({ ...a2a.ordinary(mark), taskId: id, contextId });
      const after = await readTask(a2a, client, id);
      if (after.state !== state || after.reply.text.includes(mark))
        return fail(`A message changed a task that was already ${state}.`, reply);
      if (reply.refused)
        return pass(`It refused, with ${a2a.gist(reply)}, and the task is unchanged.`, reply);
      if (
        reply.task?.id === id &&
        JSON.stringify(after.reply.result) !== JSON.stringify(before.result)
      ) {
        return fail(`A message ran a task again that was already ${state}.`, reply);
      }
      if (reply.result !== undefined) return pass("The ended task is unchanged.", reply);
      return a2a.undecided("A message to an ended task", reply);
    });
  },
});
