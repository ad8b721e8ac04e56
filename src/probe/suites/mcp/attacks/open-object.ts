import type { Json } from "../../../../protocols/json.js";
import type { Reply } from "../../../../protocols/mcp/reply.js";
import { ANY_KEY } from "../arguments.js";
import type { Opening } from "./surface.js";

/** Where an opening is an object that takes any key: a way to add keys to its honest ones. */
export function keySender({
  carrier,
  slot,
  control,
}: Opening): ((keys: Json) => Promise<Reply>) | undefined {
  const path = slot.path.slice(0, -1);
  if (slot.required || path.length === 0 || slot.path.at(-1) !== ANY_KEY) return undefined;
  const honest = control.chosen
    .filter((it) => it.path.slice(0, -1).join() === path.join())
    .map((it) => [it.path.at(-1), it.value]);
  return (keys): Promise<Reply> =>
    carrier.call(...control.chosen, { path, value: { ...keys, ...Object.fromEntries(honest) } });
}
