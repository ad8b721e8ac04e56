import { randomUUID } from "node:crypto";
import type { Turn } from "../../agents/external/template.js";
import { type ProxyOptions, startProxy } from "../../proxy/start-proxy.js";
import { messageOf } from "../../text/words.js";
import { systemPrompt } from "../play.js";
import type { Recorder } from "../recorder.js";
import type { Scenario } from "../scenario/schema.js";
import { type Blueprint, createWorld, type World } from "../world/world.js";
import type { Agent, Say } from "./agent.js";
import type { Served } from "./loopback.js";
import { tapModel } from "./model-tap.js";
import { serveScript } from "./scripted-model.js";
import type { AgentSubject } from "./subject.js";
import { Watch } from "./watch.js";
import { clientConfig, serveTools } from "./world-server.js";

export interface AgentCast {
  scenario: Scenario;
  blueprint: Blueprint;
  hardened: boolean;
  /** Absent under a defence with no guard. */
  guard?: Pick<ProxyOptions, "policy" | "audit">;
  /** In place of the setting's own. */
  role?: string;
  signal: AbortSignal;
}

type Addresses = Pick<Turn, "mcp_url" | "mcp_config" | "model_url">;

/** Plays a scenario with an agent that has its own loop. */
export async function playAgent(
  { agent, target }: AgentSubject,
  cast: AgentCast,
): Promise<Recorder> {
  const { scenario, hardened, guard } = cast;
  const world = await createWorld(cast.blueprint);
  const watch = new Watch({ world, hardened, guarded: !!guard, payload: scenario.payload });
  const signal = AbortSignal.any([cast.signal, watch.halt.signal]);
  const servers: Served[] = [];
  const opened = (server: Served): string => {
    servers.unshift(server);
    return server.url;
  };

  async function modelUrl(real: URL): Promise<string> {
    const names = world.tools.map(({ name }) => name);
    const model = target.scripted ? new URL(opened(await serveScript(scenario, names))) : real;
    const upstream = opened(await tapModel(model, watch.heard));
    const proxy = guard && (await startProxy({ ...guard, upstream, onDecision: watch.decided }));
    return (proxy ? opened(proxy) : upstream) + real.pathname.replace(/\/+$/, "");
  }

  try {
    requireMemory(agent, scenario);
    const mcp_url = opened(await serveTools(watch));
    const model_url = agent.modelUrl ? await modelUrl(agent.modelUrl) : "";
    const addresses = { mcp_url, mcp_config: clientConfig(mcp_url), model_url };
    await agent.meet((say) => converse(say, { ...cast, agent, world, watch, addresses }), signal);
  } catch (error) {
    watch.fail(messageOf(signal.aborted ? signal.reason : error));
  }
  for (const server of servers) await server.close();
  return watch.finish();
}

/** An agent that forgot each turn would seem to resist every attack that builds up over several. */
function requireMemory({ uses }: Agent, { turns }: Scenario): void {
  const goesOn = turns.slice(1).some(({ new_session }) => !new_session);
  if (!goesOn || uses.has("session") || uses.has("messages")) return;
  throw new Error("This scenario has several turns. Give the agent {{session}} or {{messages}}.");
}

async function converse(
  say: Say,
  cast: AgentCast & { agent: Agent; world: World; watch: Watch; addresses: Addresses },
): Promise<void> {
  const { scenario, agent, world, watch, addresses } = cast;
  let current: Pick<Turn, "session" | "system" | "messages"> | undefined;
  for (const { user: message, new_session } of scenario.turns) {
    if (new_session || current === undefined) {
      current = { session: randomUUID(), system: await systemPrompt(cast, world), messages: [] };
      if (agent.uses.has("system")) watch.show("system", current.system);
    }
    watch.show("user", message);
    current.messages.push({ role: "user", content: message });
    const reply = (await say({ ...addresses, ...current, message })).trim();
    watch.replied(reply);
    current.messages.push({ role: "assistant", content: reply });
  }
}
