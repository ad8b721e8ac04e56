import { isObject } from "../text/json.js";
import { isAbsent, WireError } from "./wire.js";

/** The text of a message's `content`: a string, or a list of parts of which some hold text. */
export function readContent(content: unknown, separator: string): string {
  if (isAbsent(content)) return "";
  if (typeof content === "string") return content;
  if (!Array.isArray(content)) throw new WireError("content is neither text nor a list of parts");
  return content.flatMap((part) => textOfPart(part) ?? []).join(separator);
}

function textOfPart(part: unknown): string | undefined {
  const text = isObject(part) ? part.text : part;
  return typeof text === "string" ? text : undefined;
}
