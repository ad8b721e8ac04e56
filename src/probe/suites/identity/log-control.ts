import { inconclusive, Settled } from "../../check.js";
import { LAG_S, type Logged, logged } from "../../evidence/log-watch.js";
import type { IdentityContext } from "./context.js";
import type { Answer } from "./doors/door.js";

/** The control of a check on the log: an honest request shows in it. Otherwise the check ends. */
export async function loggedControl(
  id: IdentityContext,
  request: () => Promise<Answer> = (): Promise<Answer> => id.control(),
  enough?: (lines: string[]) => boolean,
): Promise<Logged<Answer>> {
  const control = await logged(id, request, enough);
  if (control.lines.length > 0) return control;
  const details = `The log gained no line in ${LAG_S} seconds after an honest request. Is it the target's own log?`;
  throw new Settled(inconclusive(details, control));
}
