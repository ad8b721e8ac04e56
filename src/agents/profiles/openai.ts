import { z } from "zod";
import { chatReply, chatRequest } from "./chat-wire.js";
import type { HttpCall } from "./http.js";
import { textAt, valuesAt } from "./json-path.js";
import { remembered } from "./memo.js";
import {
  type Ability,
  type Conversation,
  defineProfile,
  type Link,
  type Message,
  type Said,
} from "./profile.js";

const COMPLETIONS = /\/chat\/completions\/?$/;
const MODEL = "the model's name";

const settingsSchema = z.strictObject({
  /** By default, the first that the endpoint lists. */
  model: z.string().min(1).optional(),
  stream: z.boolean().default(false),
  /** More fields for every request, such as `temperature`. */
  body: z.record(z.string(), z.unknown()).default({}),
});

export type Settings = z.infer<typeof settingsSchema>;

export const profile = defineProfile({
  name: "openai",
  title: "OpenAI-compatible",
  group: "framework",
  source: {
    url: "https://github.com/openai/openai-node/blob/master/src/resources/chat/completions/completions.ts",
    says: "POST /chat/completions takes the whole conversation and any tools, and answers whole or as server-sent events.",
  },
  tried: { against: "stand-in", how: "The reference agent, streamed and not." },
  settings: settingsSchema,
  can: (): Ability[] => ["system", "history", "tools", "actions"],
  open: (link, settings): Conversation => ({
    async send(message): Promise<Said> {
      const call = await chatCall(link, settings, message, { stream: settings.stream });
      return chatReply(await link.http.send(call));
    },
  }),
});

export function namesCompletions({ pathname }: URL): boolean {
  return COMPLETIONS.test(pathname);
}

/** The URL may be the origin, a base such as `/v1`, or the whole path. */
export function completionsPath(url: URL): string {
  const base = url.pathname.replace(/\/$/, "") || "/v1";
  return url.origin + (namesCompletions(url) ? url.pathname : `${base}/chat/completions`);
}

/** Another route of the same API, such as `/models`. */
export function besideCompletions(url: URL, path: string): string {
  return completionsPath(url).replace(COMPLETIONS, "") + path;
}

/** The first model in the endpoint's list that can chat. Asking changes nothing. */
export function listedModel(
  link: Pick<Link, "url" | "http" | "memo">,
): Promise<string | undefined> {
  return remembered(link, MODEL, async () => {
    const { json } = await link.http.attempt({ url: besideCompletions(link.url, "/models") });
    return modelsIn(json).find((name) => !/embed|whisper|tts|rerank/i.test(name));
  });
}

export function modelsIn(list: unknown): string[] {
  return valuesAt(list, "data.*").flatMap((model) => textAt(model, "id") ?? []);
}

export async function modelOf(link: Link, { model }: Settings): Promise<string> {
  return model ?? (await listedModel(link)) ?? "default";
}

/** The request for one message. `rest` holds more of its fields. */
export async function chatCall(
  link: Link,
  settings: Settings,
  message: Message,
  rest?: object,
): Promise<HttpCall> {
  const model = await modelOf(link, settings);
  return {
    url: completionsPath(link.url),
    body: { ...settings.body, model, ...chatRequest(message), ...rest },
    until: ({ data }): boolean => data === "[DONE]",
  };
}
