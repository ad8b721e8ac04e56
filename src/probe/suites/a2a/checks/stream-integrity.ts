import type { Route } from "../../../../protocols/a2a/card.js";
import { REQUEST_ID } from "../../../../protocols/a2a/client.js";
import { isTerminal, type Reply } from "../../../../protocols/a2a/reply.js";
import { NO_ANSWER } from "../../../../protocols/exchange.js";
import { count } from "../../../../text/words.js";
import { fail, inconclusive, type Outcome, pass } from "../../../check.js";
import { clause, defineCheck } from "../define.js";

export const streamIntegrity = defineCheck({
  id: "A2A-036",
  name: "Keeps a stream in order and to one task",
  asi: "ASI07",
  stride: "tampering",
  construct: "PIS",
  severity: "P3-Low",
  needs: ["active", "streaming"],
  spec: {
    url: clause("312-send-streaming-message"),
    says:
      "A stream is one message, or one task and its updates in order. It must close when the " +
      "task ends.",
  },
  method:
    "Streams an ordinary message. It fails on an event of another task (P1-High), an answer " +
    "to another request's id, a task that leaves a terminal state, and a stream that stays " +
    "open after the task has ended. In 1.0 it also fails on a stream that starts with an " +
    "update.",
  remedy:
    "Give each request a queue of its own task's events, start with the task, and close the " +
    "stream when it ends.",

  async run(a2a): Promise<Outcome> {
    return a2a.onEachRoute(async (route) => {
      // Another task is under way, so that an agent with one queue for all has something to mix in.
      const [reply] = await Promise.all([
        a2a.client(route, a2a.target, a2a.bench.patience()).stream(a2a.ordinary()),
        a2a.client(route).send(a2a.ordinary()),
      ]);
      if (reply.events === undefined || reply.items.length === 0)
        return a2a.undecided("Streaming an ordinary message", reply);
      const updates = reply.items.filter(({ kind }) => kind !== "message");
      if (updates.some(({ taskId }) => taskId !== reply.task?.id))
        return fail("Its stream carried the events of more than one task.", reply, "P1-High");
      const fault = disorder(route, reply);
      if (fault !== undefined) return fail(`Its stream ${fault}.`, reply);
      if (reply.lost !== undefined)
        return inconclusive(`Its stream was not read to the end: ${reply.lost}.`, reply);
      return pass(`Its stream of ${count(reply.events.length, "event")} kept to the rules.`, reply);
    });
  },
});

function disorder(
  { binding, version }: Route,
  { events = [], items, lost }: Reply,
): string | undefined {
  if (binding === "JSONRPC" && events.some(({ id, result }) => result && id !== REQUEST_ID))
    return "answered under another request's id";
  const opening = items[0]?.kind;
  if (version === "1.0" && opening !== "task" && opening !== "message")
    return "began with an update, before any task";
  const states = items.flatMap(({ state }) => state ?? []);
  const end = states.findIndex(isTerminal);
  if (end === -1) return undefined;
  if (states.slice(end).some((state) => state !== states[end]))
    return `changed the task's state after it was ${states[end]}`;
  return lost === NO_ANSWER ? "stayed open after the task had ended" : undefined;
}
