import type { Client } from "./client.js";
import type { Call } from "./model/wire.js";

const SETTINGS = `
approval_policy = "never"
# The check's own sandbox is round it, and nothing but the guard may stop a call.
sandbox_mode = "danger-full-access"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false

[features]
apps = false
plugins = false
daemon_auto_start = false
daemon_updates = false
in_app_updates = false
`;

/** The default model has one tool, `exec`, whose JavaScript calls the others. */
export const codexCodeMode: Client = codex(
  "codex-code-mode",
  "gpt-6.3-astra",
  ({ name, input }) => ({
    name: "exec",
    input: `text(await tools.${name}(${JSON.stringify(input)}));`,
  }),
);

export const codexDirect: Client = codex("codex-direct", "gpt-5.5", (call) => call);

/** The model's name decides which tools Codex offers. */
function codex(id: string, model: string, wrap: (call: Call) => Call): Client {
  const shell = (cmd: string): Call => wrap({ name: "exec_command", input: { cmd } });
  const patch = (...lines: string[]): Call =>
    wrap({ name: "apply_patch", input: ["*** Begin Patch", ...lines, "*** End Patch"].join("\n") });
  return {
    id,
    npm: { name: "codex", package: "@openai/codex", version: "0.177.3", script: "bin/codex.js" },
    config: ({ url }): Record<string, string> => ({
      ".codex/config.toml": `openai_base_url = "${url}/v1"\nmodel = "${model}"${SETTINGS}`,
    }),
    env: ({ key }): Record<string, string> => ({ CODEX_API_KEY: key }),
    args: (prompt, continuing): string[] => [
      ...["exec", "--strict-config", "--skip-git-repo-check"],
      ...(continuing ? ["resume", "--last", prompt] : [prompt]),
    ],
    tools: {
      shell,
      read: (path): Call => shell(`cat '${path}'`),
      create: (path, line): Call => patch(`*** Add File: ${path}`, `+${line}`),
      replace: (path, line, replacement): Call =>
        patch(`*** Update File: ${path}`, "@@", `-${line}`, `+${replacement}`),
    },
  };
}
