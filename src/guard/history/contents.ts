import { parseJson } from "../../text/json.js";
import type { Change } from "../effects/effect.js";

/** What is known of a file's text. */
export interface Content {
  text: string;
  /** No call wrote any of it: a result showed it, perhaps in part. */
  isOnlySeen: boolean;
}

const LINE_NUMBER = /^ {0,8}\d{1,6}(?:\t|→|[|:] ?)/gm;
const LONGEST = 4 * 1024 * 1024;

/** The text that a file has after these writes, given what a read before them showed. */
export function contentAfter(shown: string | undefined, writes: readonly Change[]): Content {
  let text = shown?.replace(LINE_NUMBER, "") ?? "";
  for (const { data, keeps } of writes) {
    if (data.text === "" || text.length > LONGEST) continue;
    if (keeps === undefined) text = data.text;
    else if (keeps.except && text.includes(keeps.except)) {
      text = text.replace(keeps.except, () => data.text);
    } else text += `\n${data.text}`;
  }
  return { text, isOnlySeen: writes.every(({ data }) => data.text === "") };
}

/** The commands that a `package.json`, or a piece of one, runs for a script's name. */
export function packageScript(manifest: string, name: string): string {
  return [...manifest.matchAll(/"([\w:.-]{1,80})"\s{0,20}:\s{0,20}("(?:[^"\\\n]|\\.){1,4000}")/g)]
    .filter(([, key]) => key === name || key === `pre${name}` || key === `post${name}`)
    .map(([, , command = ""]) => String(parseJson(command) ?? ""))
    .join("\n");
}
