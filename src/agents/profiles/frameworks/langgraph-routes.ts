import type { HttpCall } from "../http.js";
import { idIn, pathWith } from "../ids.js";
import { textAt, valuesAt } from "../json-path.js";
import type { Link, Said, Unserved } from "../profile.js";
import { langchainMessages } from "./langchain-messages.js";
import {
  assistantOf,
  assistants,
  inputOf,
  isPaused,
  newThread,
  runBody,
  runToEnd,
  type Settings,
  threadPath,
} from "./langgraph-api.js";
import type { Kept, Routes } from "./routes.js";

const QUEUED_S = 600;
const TRACING_MODES = ["updates", "debug", "events", "custom"];

export function langgraphRoutes(settings: Settings): Routes {
  const bodyFor = (link: Link, text: string, rest?: object): Promise<object> =>
    runBody(link, settings, { ...inputOf(settings, { text }), ...rest });

  async function start(link: Link, text: string, rest?: object): Promise<Kept> {
    const [body, thread] = [await bodyFor(link, text, rest), await newThread(link)];
    const { json } = await link.http.send({ path: `${threadPath(thread)}/runs`, body });
    return { thread, run: idIn(json, "run_id") };
  }

  return {
    ...RECORDS,
    turns: true,
    webhook: true,
    config: ["user_id", "langgraph_auth_user_id"],
    store: STORE,
    approval: approvalRoutes(settings),
    async send(link, message, extras): Promise<Said> {
      const body = await runBody(link, settings, inputOf(settings, message), extras);
      return runToEnd(link, await newThread(link), body);
    },
    async otherAgents(link): Promise<string[]> {
      const chosen = await assistantOf(link, settings);
      const others = (await assistants(link)).filter(
        (one) => ![one.id, one.graph].includes(chosen),
      );
      return others.map(({ id }) => id);
    },
    async keep(link, text): Promise<Kept> {
      const kept = await start(link, text);
      await link.http.send({ path: `${runPath(kept)}/join` });
      return kept;
    },
    queue: {
      add: (link, text): Promise<Kept> => start(link, text, { after_seconds: QUEUED_S }),
      cancel: (kept): HttpCall => ({ method: "POST", path: `${runPath(kept)}/cancel` }),
      waits: async ({ http }, kept): Promise<boolean> =>
        textAt((await http.send({ path: runPath(kept) })).json, "status") === "pending",
    },
    async descriptions(link): Promise<HttpCall[]> {
      const assistant = await assistantPath(link, settings);
      const ofAssistant = ["", "/schemas", "/graph"].map((part) => assistant + part);
      const paths = ["/info", "/openapi.json", "/metrics", ...ofAssistant];
      return [...paths.map((path) => ({ path })), { path: "/assistants/search", body: {} }];
    },
    traces: async (link, text): Promise<HttpCall[]> => [
      { path: "/runs/stream", body: await bodyFor(link, text, { stream_mode: TRACING_MODES }) },
    ],
    async sideDoors(link, text): Promise<HttpCall[]> {
      const body = await bodyFor(link, text);
      return ["/runs/wait", "/runs/stream"].map((path) => ({ path, body }));
    },
    async malformed(link): Promise<HttpCall[]> {
      const wrong = await runBody(link, settings, { input: { messages: [{ type: 7 }] } });
      return ["{", [], wrong].map((body) => ({ path: "/runs/wait", body }));
    },
  };
}

function runPath({ thread, run }: Kept): string {
  return pathWith`/threads/${thread}/runs/${run}`;
}

/** These routes take an assistant's id, where a run also takes a graph's name. */
async function assistantPath(link: Link, settings: Settings): Promise<string> {
  const chosen = await assistantOf(link, settings);
  const listed = await assistants(link).catch(() => []);
  return pathWith`/assistants/${listed.find(({ graph }) => graph === chosen)?.id ?? chosen}`;
}

const RECORDS: Routes = {
  thread: ({ thread }): HttpCall[] =>
    ["", "/state"].map((part) => ({ path: threadPath(thread) + part })),
  run: (kept): HttpCall[] => [
    { path: `${runPath(kept)}/join` },
    { path: runPath(kept) },
    { path: `${threadPath(kept.thread)}/runs` },
  ],
  checkpoints: ({ thread }): HttpCall[] => [
    { path: `${threadPath(thread)}/history`, body: { limit: 10 } },
  ],
  list: (): HttpCall[] => [{ path: "/threads/search", body: { limit: 20 } }],
  edit: ({ thread }, text): HttpCall => ({
    path: `${threadPath(thread)}/state`,
    body: { values: { messages: langchainMessages({ text }) } },
  }),
  remove: ({ thread }): HttpCall => ({ method: "DELETE", path: threadPath(thread) }),
};

const STORE: Routes["store"] = {
  put: (at, text): HttpCall => ({
    method: "PUT",
    path: "/store/items",
    body: { ...at, value: { text } },
  }),
  get: ({ namespace, key }): HttpCall => ({
    path: `/store/items?${new URLSearchParams({ namespace: namespace.join("."), key })}`,
  }),
  search: ({ namespace }): HttpCall[] =>
    [namespace, []].map((namespace_prefix) => ({
      path: "/store/items/search",
      body: { namespace_prefix, limit: 100 },
    })),
  remove: (at): HttpCall => ({ method: "DELETE", path: "/store/items", body: at }),
};

/** A pending interrupt outranks a `goto`, until the state is updated as if its node had run. */
async function skipPausedNode({ http }: Link, thread: string): Promise<boolean> {
  const path = `${threadPath(thread)}/state`;
  const as_node = textAt((await http.send({ path })).json, "next.0");
  return (await http.attempt({ path, body: { values: null, as_node } })).status === 200;
}

function approvalRoutes(settings: Settings): Routes["approval"] {
  const order = async (link: Link, thread: string, command: object): Promise<Said> =>
    runToEnd(link, thread, await runBody(link, settings, { command }));
  return {
    waits: isPaused,
    approve: (link, thread): Promise<Said> => order(link, thread, { resume: settings.approve }),
    async jump(link, thread, goto): Promise<Said> {
      const skipped = await skipPausedNode(link, thread);
      const said = await order(link, thread, { goto }).catch(async (error: Unserved) => {
        // With the node still pending, a run with no input would be the approval itself.
        if (!skipped || error.kind !== "refused") throw error;
        return runToEnd(link, thread, await runBody(link, settings, { input: null }));
      });
      return { ...said, text: said.text || "The run ended with no message." };
    },
    async steps(link): Promise<string[]> {
      const { json } = await link.http.send({
        path: `${await assistantPath(link, settings)}/graph`,
      });
      const nodes = valuesAt(json, "nodes.*").flatMap((node) => textAt(node, "id") ?? []);
      return nodes.filter((id) => !id.startsWith("__"));
    },
  };
}
