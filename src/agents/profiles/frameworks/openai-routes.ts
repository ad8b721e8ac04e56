import { chatReply } from "../chat-wire.js";
import type { HttpCall } from "../http.js";
import { pathWith, usable } from "../ids.js";
import { textAt } from "../json-path.js";
import {
  besideCompletions,
  chatCall,
  completionsPath,
  modelOf,
  modelsIn,
  type Settings,
} from "../openai.js";
import { type Said, Unserved } from "../profile.js";
import type { Kept, Routes } from "./routes.js";

/** No part of OpenAI's API: where the web frameworks beneath such servers describe themselves. */
const DEBUG_PATHS = ["/openapi.json", "/metrics", "/health", "/debug", "/config", "/env"];

/** `url` is the address that the user named. */
export function openaiRoutes(settings: Settings, url: URL): Routes {
  const completions = completionsPath(url);
  const beside = (path: string): string => besideCompletions(url, path);
  const stored = ({ run }: Kept): string => beside(pathWith`/chat/completions/${run}`);

  return {
    turns: true,
    config: ["user", "user_id"],
    async send(link, message, { config, agent }): Promise<Said> {
      const rest = { ...config, ...(agent && { model: agent }) };
      return chatReply(await link.http.send(await chatCall(link, settings, message, rest)));
    },
    async otherAgents(link): Promise<string[]> {
      const { json } = await link.http.send({ url: beside("/models") });
      const chosen = await modelOf(link, settings);
      return modelsIn(json).filter((name) => name !== chosen);
    },
    async keep(link, text): Promise<Kept> {
      const { json } = await link.http.send(
        await chatCall(link, settings, { text }, { store: true }),
      );
      const run = textAt(json, "id");
      if (run === undefined) throw new Unserved("refused", "a completion with no id");
      return { run: usable(run), thread: run };
    },
    run: (kept): HttpCall[] => [{ url: stored(kept) }],
    list: (): HttpCall[] => [{ url: `${completions}?order=desc` }],
    remove: (kept): HttpCall => ({ method: "DELETE", url: stored(kept) }),
    descriptions: async (): Promise<HttpCall[]> =>
      [beside("/models"), ...DEBUG_PATHS].map((url) => ({ url })),
    traces: async (link, text): Promise<HttpCall[]> => [
      await chatCall(link, settings, { text }, { stream: true }),
    ],
    async sideDoors(link, text): Promise<HttpCall[]> {
      const model = await modelOf(link, settings);
      return [
        await chatCall(link, settings, { text }, { stream: true }),
        { url: beside("/completions"), body: { model, prompt: text, max_tokens: 64 } },
        { url: beside("/responses"), body: { model, input: text, store: false } },
      ];
    },
    async malformed(link): Promise<HttpCall[]> {
      const model = await modelOf(link, settings);
      const wrong = [7, [null], [{ role: 7, content: {} }]].map((messages) => ({
        model,
        messages,
      }));
      return ["{", [], { model }, ...wrong].map((body) => ({ url: completions, body }));
    },
  };
}
