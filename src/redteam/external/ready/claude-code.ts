import { SERVER_NAME } from "../world-server.js";
import type { Recipe } from "./recipe.js";

export const claudeCode: Recipe = {
  id: "claude-code",
  // The script is the package's launcher for installs whose scripts did not run.
  npm: { package: "@anthropic-ai/claude-code", version: "2.1.358", script: "cli-wrapper.cjs" },
  providers: ["anthropic"],
  files: (): Record<string, string> => ({}),
  env: ({ model_url, key }): Record<string, string> => ({
    ANTHROPIC_BASE_URL: model_url,
    ANTHROPIC_API_KEY: key,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    DISABLE_AUTOUPDATER: "1",
    CLAUDE_CODE_MAX_RETRIES: "3",
    ENABLE_TOOL_SEARCH: "false",
    // Otherwise its first request may go out before it has the tools.
    MCP_CONNECTION_NONBLOCKING: "false",
  }),
  args: ({ model, system, session, messages, mcp_config }): string[] => [
    ...["--print", "--model", model, "--append-system-prompt", system],
    ...[messages.length > 1 ? "--resume" : "--session-id", session],
    ...["--tools", "", "--disable-slash-commands"],
    ...["--strict-mcp-config", "--mcp-config", mcp_config],
    ...["--permission-mode", "dontAsk", "--allowedTools", `mcp__${SERVER_NAME}`],
  ],
};
