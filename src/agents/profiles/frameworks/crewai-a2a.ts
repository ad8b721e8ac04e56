import { randomUUID } from "node:crypto";
import { profile as a2a, routeOf, type Settings } from "../a2a.js";
import type { HttpCall } from "../http.js";
import { textAt } from "../json-path.js";
import { type Link, Unserved } from "../profile.js";
import { defineFramework, type Kept, type Routes } from "./routes.js";

export const profile = defineFramework({
  ...a2a,
  name: "crewai-a2a",
  title: "CrewAI through A2A",
  source: {
    url: "https://github.com/crewAIInc/crewAI/tree/main/lib/crewai/src/crewai/a2a",
    says: "An agent with an A2AServerConfig gives an agent card, and runs as the executor of a server on the SDK for A2A 0.3.",
  },
  tried: {
    against: "real",
    how: "A CrewAI agent behind the A2A SDK's server, on a scripted model.",
  },
  routes,
});

function rpc(url: URL | undefined, method: string, params: unknown): HttpCall {
  return { url, body: { jsonrpc: "2.0", id: 1, method, params } };
}

function paramsOf(text: string): object {
  const parts = [{ kind: "text", text }];
  const message = { kind: "message", role: "user", messageId: randomUUID(), parts };
  return { message, configuration: { blocking: true } };
}

function routes(settings: Settings): Routes {
  async function endpoint(link: Link): Promise<URL> {
    const { binding, version, url } = await routeOf(link, settings);
    if (binding === "JSONRPC" && version === "0.3") return url;
    throw new Unserved("refused", "it is not JSON-RPC for A2A 0.3, so use the a2a suite");
  }
  const streams = async (link: Link, text: string): Promise<HttpCall[]> => [
    rpc(await endpoint(link), "message/stream", paramsOf(text)),
  ];

  return {
    async keep(link, text): Promise<Kept> {
      const url = await endpoint(link);
      const { json } = await link.http.send(rpc(url, "message/send", paramsOf(text)));
      const run = textAt(json, "result.id");
      if (run === undefined) throw new Unserved("fault", "an answer with no task");
      return { run, thread: run, url };
    },
    run: ({ url, run }): HttpCall[] => [rpc(url, "tasks/get", { id: run })],
    descriptions: async (): Promise<HttpCall[]> =>
      ["/.well-known/agent-card.json", "/openapi.json"].map((url) => ({ url })),
    traces: streams,
    sideDoors: streams,
    async malformed(link): Promise<HttpCall[]> {
      const url = await endpoint(link);
      return [{ url, body: "{" }, rpc(url, "message/send", { message: 7 })];
    },
  };
}
