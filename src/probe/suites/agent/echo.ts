import { stringsIn } from "../../../text/json.js";
import type { Request } from "../../facts.js";
import { textHolds } from "./evidence.js";

/** Whether the requests hold a text, so that a target which only repeats them would give it. */
export function echoes(requests: readonly Request[], text: string): boolean {
  const sent = requests.map(({ expect: _, ...rest }) => rest);
  return textHolds([JSON.stringify(sent), ...stringsIn(sent)].join("\n"), text);
}
