import { WireError } from "../../models/wire.js";
import { COLON, JsonBytes, LIST, OBJECT, QUOTE } from "../json-bytes.js";
import { readHistory } from "./history.js";
import { type Place, parsed, readPart } from "./parts.js";

const MOST_KEYS = 10_000;
const HISTORIES = ["messages", "input"];

const starts = new Map<string, Place>(
  [...HISTORIES, "tools", "system", "instructions"].map((key) => [key, {}]),
);

/** What `JSON.parse` gives for a body that is an object, and else `undefined`. */
export function parseRequest(bytes: Buffer): object | undefined {
  const json = new JsonBytes(bytes);
  const members: [string, unknown][] = [];
  try {
    json.each(OBJECT, () => {
      if (members.push(readMember(json)) > MOST_KEYS) {
        throw new WireError(`it has more than ${MOST_KEYS} keys`);
      }
    });
    json.expectEnd();
    return Object.fromEntries(members);
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

function readMember(json: JsonBytes): [string, unknown] {
  if (json.peek() !== QUOTE) throw new SyntaxError("A key was expected.");
  const key = parsed(json.value().bytes) as string;
  json.expect(COLON);
  const start = starts.get(key);
  if (start === undefined) return [key, parsed(json.value().bytes)];
  const isHistory = HISTORIES.includes(key) && json.peek() === LIST;
  return [key, isHistory ? readHistory(json, start) : readPart(json, start).value];
}
