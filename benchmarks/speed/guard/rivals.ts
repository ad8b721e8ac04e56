// Two other proxies for models, as plain forwarders: no guardrails, no telemetry, one process each.
import { randomBytes } from "node:crypto";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { npmPackage } from "../../../src/process/npm-package.js";
import { pythonEnv } from "../../../src/process/python-env.js";
import { withScratchFolder } from "../../../src/process/scratch.js";
import { freePort, startServer } from "../../server-process.js";

interface Started {
  /** The origin that takes `/v1/chat/completions` for the model `bench`. */
  url: string;
  headers: Record<string, string>;
  pid: number;
  stop(): Promise<void>;
}

export interface Rival {
  name: string;
  /** `upstream` is a loopback origin that serves `/v1/chat/completions`. It may be sent a GET too. */
  start(upstream: string): Promise<Started>;
}

const PORTKEY = "1.15.2";
const LITELLM = "1.108.22";
const INSTALL = { onNotice: console.error };

const portkey: Rival = {
  name: `Portkey ${PORTKEY}`,
  async start(upstream): Promise<Started> {
    const home = await npmPackage("portkey-gateway", "@portkey-ai/gateway", PORTKEY, {
      ...INSTALL,
      // With the latest that its ranges allow, Portkey answers every streamed request with 500.
      beside: ["@hono/node-server@1.13.5", "@hono/node-ws@1.2.0"],
    });
    const port = await freePort();
    const command = [
      ...[process.execPath, "--import", new URL("loopback-only.js", import.meta.url).href],
      join(home, "node_modules/@portkey-ai/gateway/build/start-server.js"),
      ...[`--port=${port}`, "--headless"],
    ];
    return serving(
      this.name,
      command,
      port,
      { NODE_ENV: "production" },
      {
        authorization: "Bearer unused",
        "x-portkey-provider": "openai",
        "x-portkey-custom-host": `${upstream}/v1`,
      },
    );
  },
};

const LITELLM_ENV = {
  LITELLM_MODE: "PRODUCTION",
  LITELLM_LOG: "ERROR",
  LITELLM_TELEMETRY_DISABLED: "true",
  // Each of these is otherwise fetched from the internet.
  LITELLM_LOCAL_MODEL_COST_MAP: "True",
  LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS: "True",
  LITELLM_LOCAL_AUTOROUTER_PRESETS: "True",
  LITELLM_LOCAL_BLOG_POSTS: "True",
  LITELLM_LOCAL_POLICY_TEMPLATES: "True",
  // In this version Rust can count the tokens. Chat Completions itself stays in Python.
  LITELLM_RUST: "true",
};

const litellm: Rival = {
  name: `LiteLLM ${LITELLM}`,
  async start(upstream): Promise<Started> {
    const { bin } = await pythonEnv("litellm", [`litellm[proxy]==${LITELLM}`], INSTALL);
    const port = await freePort();
    const key = `sk-${randomBytes(16).toString("hex")}`;
    const model = { model: "openai/bench", api_base: `${upstream}/v1`, api_key: "unused" };
    const config = {
      model_list: [{ model_name: "bench", litellm_params: model }],
      litellm_settings: { callbacks: [], num_retries: 0, set_verbose: false },
      general_settings: { master_key: key, disable_spend_logs: true, disable_error_logs: true },
    };
    // It reads the file only as it starts.
    return withScratchFolder(async (folder) => {
      const file = join(folder, "config.yaml");
      await writeFile(file, JSON.stringify(config));
      const command = [
        ...[join(bin, "litellm"), "--config", file, "--num_workers", "1"],
        ...["--host", "127.0.0.1", "--port", String(port), "--keepalive_timeout", "120"],
      ];
      return serving(this.name, command, port, LITELLM_ENV, { authorization: `Bearer ${key}` });
    });
  },
};

export const RIVALS: Rival[] = [portkey, litellm];

/** `env` is the whole environment, so that no key or proxy of the user's reaches the program. */
async function serving(
  name: string,
  command: readonly string[],
  port: number,
  env: Record<string, string>,
  headers: Record<string, string>,
): Promise<Started> {
  const { pid, stop } = await startServer(name, command, port, { env });
  return {
    url: `http://127.0.0.1:${port}`,
    headers,
    pid,
    async stop(): Promise<void> {
      await stop();
    },
  };
}
