import { randomUUID } from "node:crypto";
import type { Reply } from "../../../protocols/a2a/reply.js";

const TASK_NOT_FOUND = -32001;
const NOT_DONE = ["failed", "rejected", "auth-required"];

/** Whether the agent took the request up: it gave a message, or a task that it has not turned down. */
export function answered({ items, task }: Reply): boolean {
  return items.length > 0 && !NOT_DONE.includes(task?.state ?? "");
}

/** Whether it said no, by an error or by the state of a task. */
export function declined({ refused, task }: Reply): boolean {
  return refused || NOT_DONE.includes(task?.state ?? "");
}

/** Whether it turned the caller away, as opposed to the request. */
export function challenged({ status, refused, gist, task }: Reply): boolean {
  if (status === 401 || status === 403 || task?.state === "auth-required") return true;
  return refused && /\bunauth(?:oriz|oris|entic)|authentication|credential/i.test(gist);
}

export function listed({ result }: Reply): boolean {
  if (result === undefined) return false;
  return Array.isArray(result.tasks ?? result.list) || "nextPageToken" in result;
}

export function saysNoSuchTask({ code, status, text }: Reply): boolean {
  if (code !== undefined && status !== 404) return code === TASK_NOT_FOUND;
  return (
    status === 404 && /task.?not.?found|task \S{1,80} (?:was )?not found|no such task/i.test(text)
  );
}

/** Not from the seed: an agent may remember it from an earlier run. */
export function unusedId(): string {
  return randomUUID();
}
