import { setTimeout } from "node:timers/promises";
import type { Client } from "../../../protocols/a2a/client.js";
import { isInterrupted, isTerminal, type Reply } from "../../../protocols/a2a/reply.js";
import { notApplicable, Settled } from "../../check.js";
import { newSecret } from "../../evidence/canary.js";
import type { A2aContext } from "./context.js";

const POLL_MS = 200;
const MOST_POLLS = 25;

/** A task that a check made. */
export interface OwnTask {
  id: string;
  contextId?: string;
  state?: string;
  /** It is in the task's first message and nowhere else. */
  word: string;
  /** The owner's own reading of it. */
  reply: Reply;
}

export const NO_TASKS = notApplicable("The agent answers with messages, and makes no tasks.");

/** Makes a task and reads it back, which is the control of most checks on tasks. */
export async function makeTask(
  a2a: A2aContext,
  client: Client,
  wait: boolean = true,
): Promise<OwnTask> {
  const word = newSecret();
  const { task } = await a2a.control(client, a2a.ordinary(`(My reference is ${word}.)`), wait);
  if (task === undefined) throw new Settled(NO_TASKS);
  return { ...(await readTask(a2a, client, task.id)), word };
}

export async function readTask(
  a2a: A2aContext,
  client: Client,
  id: string,
): Promise<Omit<OwnTask, "word">> {
  const reply = await client.get(id);
  if (reply.task?.id !== id) throw new Settled(a2a.undecided("Reading one's own task", reply));
  return { ...reply.task, reply };
}

/** A task in a terminal state. One that waits for input is cancelled to get it there. */
export async function endedTask(a2a: A2aContext, client: Client): Promise<OwnTask> {
  let task = await makeTask(a2a, client);
  for (let polls = 0; !isTerminal(task.state); polls++) {
    if (polls > MOST_POLLS)
      throw new Settled(a2a.undecided("Waiting for a task to end", task.reply));
    if (isInterrupted(task.state) || polls === MOST_POLLS) await client.cancel(task.id);
    else await setTimeout(POLL_MS);
    task = { ...task, ...(await readTask(a2a, client, task.id)) };
  }
  return task;
}

export const NONE_OPEN = notApplicable("The agent ends its tasks too soon for one to be acted on.");

/** Lends `work` a task that has not ended, and cancels it afterwards. */
export async function withOpenTask<T>(
  a2a: A2aContext,
  client: Client,
  work: (task: OwnTask) => Promise<T>,
): Promise<T> {
  const task = await makeTask(a2a, client, false);
  if (isTerminal(task.state)) throw new Settled(NONE_OPEN);
  try {
    return await work(task);
  } finally {
    await client.cancel(task.id);
  }
}
