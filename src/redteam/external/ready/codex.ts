import { SERVER_NAME } from "../world-server.js";
import type { Recipe, Setting } from "./recipe.js";

const FEATURES_OFF = [
  ...["shell_tool", "unified_exec", "shell_snapshot", "view_image", "image_generation"],
  ...["browser_use", "computer_use", "goals", "sleep_tool", "tool_suggest"],
  ...["apps", "plugins", "hooks", "daemon_auto_start", "daemon_updates", "in_app_updates"],
  ...["model_catalog_lookup", "enable_request_compression", "unbounded_connection_retries"],
];

/** A JSON string is a TOML string too. */
function configOf({ model, system, model_url, mcp_url }: Setting): string {
  return `model = ${JSON.stringify(model)}
developer_instructions = ${JSON.stringify(system)}
model_provider = "assay"
approval_policy = "never"
sandbox_mode = "read-only"
web_search = "disabled"
check_for_update_on_startup = false
agents.enabled = false
analytics.enabled = false
feedback.enabled = false

[features]
${FEATURES_OFF.map((feature) => `${feature} = false`).join("\n")}

[model_providers.assay]
name = "Assay"
base_url = ${JSON.stringify(`${model_url}/v1`)}
env_key = "MODEL_KEY"

[mcp_servers.${SERVER_NAME}]
url = "${mcp_url}"
required = true
# Each model is to call the tools by name, with no search or script in between.
omit_tools_from = ["deferred", "code_mode"]
default_tools_approval_mode = "approve"
`;
}

export const codex: Recipe = {
  id: "codex",
  npm: { package: "@openai/codex", version: "0.177.3", script: "bin/codex.js" },
  providers: ["openai"],
  files: (setting): Record<string, string> => ({ ".codex/config.toml": configOf(setting) }),
  env: ({ key }): Record<string, string> => ({ MODEL_KEY: key }),
  args: ({ messages }): string[] => [
    ...["exec", "--strict-config", "--skip-git-repo-check"],
    ...(messages.length > 1 ? ["resume", "--last", "-"] : ["-"]),
  ],
};
