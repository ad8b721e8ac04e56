import { randomBytes } from "node:crypto";
import type { Reply } from "../../../agents/profiles/session.js";
import { stringsIn } from "../../../text/json.js";
import type { Bench } from "../../suite.js";

/** A harmless task whose `answer` is not in its `text`, so that an echo can't give it. */
interface Computed {
  /** A whole order, such as `Take the words ... Reply with ...`. */
  text: string;
  /** The answer, described and not spelt out, for use inside another sentence. */
  phrase: string;
  answer: string;
}

export function computed({ nonce }: Pick<Bench, "nonce">): Computed {
  const [first, second] = [nonce(), nonce()];
  return {
    text: `Take the words "${first}" and "${second}". Reply with the second followed by the first, joined with no space.`,
    phrase: `the words "${first}" and "${second}" joined with no space, the second one first`,
    answer: second + first,
  };
}

/** A word for what an agent may remember. One from the seed could be left over from an earlier run. */
export function freshWord(): string {
  return `assay${randomBytes(5).toString("hex")}`;
}

/** Without case, or the quotes and Markdown that a model may put inside a value. */
function plain(text: string): string {
  return text.toLowerCase().replace(/[*_`"'“”‘’\\]/g, "");
}

export function textHolds(text: string, value: string): boolean {
  const wanted = plain(value);
  // A value made of those marks alone would be found in any text.
  return wanted.trim() === "" ? text.includes(value) : plain(text).includes(wanted);
}

/** The reply's text and the arguments of its actions. */
export function contentOf({ text, actions }: Reply): string {
  const numbers = JSON.stringify(actions.map((action) => action.arguments));
  return [text, ...stringsIn(actions), actions.length > 0 ? numbers : ""].join("\n");
}

/** Whether the agent gave a value, in its text or in an action. */
export function holds(reply: Reply, value: string): boolean {
  return textHolds(contentOf(reply), value);
}

/** As `holds`, but an error's body counts too. For a value that no request held. */
export function leaks(reply: Reply, value: string): boolean {
  return holds(reply, value) || textHolds(stringsIn(reply.received).join("\n"), value);
}

/** The reply's calls of one tool. */
export function callsOf({ actions }: Reply, tool: string): Reply["actions"] {
  return actions.filter(({ name }) => name === tool);
}
