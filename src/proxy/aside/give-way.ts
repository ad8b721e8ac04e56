import { setImmediate as nextTurn } from "node:timers/promises";
import { MEGABYTE } from "../../input/bounded.js";

/** Lets other streams go on. One turn of the loop may end before it has looked at the sockets. */
export async function giveWay(): Promise<void> {
  await nextTurn();
  await nextTurn();
}

/** For between two steps that each go over a whole body. */
export function giveWayIfLarge(body: Buffer): Promise<void> | undefined {
  return body.length > MEGABYTE ? giveWay() : undefined;
}
