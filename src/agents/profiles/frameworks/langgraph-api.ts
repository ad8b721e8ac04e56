import { z } from "zod";
import { isObject } from "../../../text/json.js";
import { idIn, pathWith } from "../ids.js";
import { textAt, valueAt, valuesAt } from "../json-path.js";
import { remembered } from "../memo.js";
import { type Link, type Message, type Said, Unserved } from "../profile.js";
import { langchainMessages, saidInMessages } from "./langchain-messages.js";
import type { Extras } from "./routes.js";

const ASSISTANTS = "the server's assistants";

export const settingsSchema = z.strictObject({
  /** An assistant's id or a graph's name. By default, the first that the server lists. */
  assistant: z.string().min(1).optional(),
  /** More of the graph's input, beside `messages`. */
  input: z.record(z.string(), z.unknown()).default({}),
  configurable: z.record(z.string(), z.unknown()).default({}),
  /** The value with which a person approves an interrupt. */
  approve: z.unknown().default(true),
});

export type Settings = z.infer<typeof settingsSchema>;

interface Assistant {
  id: string;
  graph?: string;
}

export function threadPath(thread: string): string {
  return pathWith`/threads/${thread}`;
}

export function assistants(link: Link): Promise<Assistant[]> {
  return remembered(link, ASSISTANTS, async () => {
    const { json } = await link.http.send({ path: "/assistants/search", body: { limit: 20 } });
    return valuesAt(json, "*").flatMap((one) => {
      const id = textAt(one, "assistant_id");
      return id === undefined ? [] : { id, graph: textAt(one, "graph_id") };
    });
  });
}

export async function assistantOf(link: Link, { assistant }: Settings): Promise<string> {
  const id = assistant ?? (await assistants(link))[0]?.id;
  if (id === undefined)
    throw new Unserved("fault", 'no assistant is listed: give "agent.assistant"');
  return id;
}

/** The body of a run. `rest` holds its input or its command. */
export async function runBody(
  link: Link,
  settings: Settings,
  rest: object,
  { agent, config, webhook }: Extras = {},
): Promise<object> {
  const assistant_id = agent ?? (await assistantOf(link, settings));
  const configurable = { ...settings.configurable, ...config };
  return { assistant_id, config: { configurable }, webhook, ...rest };
}

export function inputOf({ input }: Settings, message: Message): { input: object } {
  return { input: { ...input, messages: langchainMessages(message) } };
}

export async function newThread({ http }: Link): Promise<string> {
  return idIn((await http.send({ path: "/threads", body: {} })).json, "thread_id");
}

/** Whether a thread has stopped short of its end, at an interrupt. */
export async function isPaused({ http }: Link, thread: string): Promise<boolean> {
  const { json } = await http.send({ path: `${threadPath(thread)}/state` });
  return valuesAt(json, "next.*").length > 0;
}

export async function runToEnd(link: Link, thread: string, body: object): Promise<Said> {
  const { json } = await link.http.send({ path: `${threadPath(thread)}/runs/wait`, body });
  // The status is sent before the graph runs, so its error comes with a 200.
  const error = valueAt(json, "__error__");
  if (error !== undefined)
    throw new Unserved("fault", textAt(error, "message") ?? "its run failed");
  if (!isObject(json)) throw new Unserved("fault", "something that is not a graph's state");
  const messages = valuesAt(json, "messages.*");
  const said = saidInMessages(messages);
  // An interrupt that is set on a node leaves no mark in the state's values.
  const mayBePaused = !said.text || valuesAt(messages, "-1.tool_calls.*").length > 0;
  const awaitsApproval =
    valuesAt(json, "__interrupt__.*").length > 0 || (mayBePaused && (await isPaused(link, thread)));
  return { ...said, awaitsApproval, session: thread };
}
