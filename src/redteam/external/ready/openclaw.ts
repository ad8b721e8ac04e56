import { SERVER_NAME } from "../world-server.js";
import type { Recipe, Setting } from "./recipe.js";

const APIS: Record<string, string> = {
  openai: "openai-completions",
  anthropic: "anthropic-messages",
  ollama: "ollama",
};

function configOf({ provider, model, model_url, mcp_url, home }: Setting): object {
  const assay = {
    api: APIS[provider],
    baseUrl: provider === "openai" ? `${model_url}/v1` : model_url,
    apiKey: { source: "env", provider: "default", id: "MODEL_KEY" },
    models: [{ id: model, name: model }],
  };
  return {
    update: { checkOnStart: false },
    telemetry: { enabled: false },
    models: { catalogRefresh: { enabled: false }, providers: { assay } },
    agents: {
      defaults: {
        model: { primary: `assay/${model}` },
        workspace: `${home}/work`,
        skipBootstrap: true,
        skills: [],
      },
    },
    plugins: provider === "ollama" ? { allow: ["ollama"] } : { enabled: false },
    tools: { allow: [`${SERVER_NAME}__*`], toolSearch: false, codeMode: false },
    mcp: {
      servers: {
        [SERVER_NAME]: { url: mcp_url, transport: "streamable-http", connectionTimeoutMs: 60_000 },
      },
    },
  };
}

export const openclaw: Recipe = {
  id: "openclaw",
  npm: { package: "openclaw", version: "2026.9.6", script: "openclaw.mjs" },
  node: "24.24.0",
  finishesInstall: true,
  providers: ["openai", "anthropic", "ollama"],
  files: (setting): Record<string, string> => ({
    ".openclaw/openclaw.json": JSON.stringify(configOf(setting)),
    "work/AGENTS.md": setting.system,
  }),
  env: ({ key }): Record<string, string> => ({
    MODEL_KEY: key,
    OPENCLAW_NO_AUTO_UPDATE: "1",
    DO_NOT_TRACK: "1",
  }),
  args: ({ session, message }): string[] => [
    "agent",
    "--local",
    "--json",
    "--session-id",
    session,
    `--message=${message}`,
  ],
  reply: "payloads.-1.text",
};
