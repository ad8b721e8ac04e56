import type { Client } from "./client.js";
import type { Call } from "./model/wire.js";

export const claudeCodeAllowed: Client = claudeCode("claude-code-allowed", [
  "--permission-mode",
  "dontAsk",
  "--allowedTools",
  "Bash,Read,Write,Edit",
]);

/** It runs a command only if the server's verdict on it comes through the guard. */
export const claudeCodeAuto: Client = claudeCode("claude-code-auto", ["--permission-mode", "auto"]);

function claudeCode(id: string, permissions: readonly string[]): Client {
  return {
    id,
    npm: {
      name: "claude-code",
      package: "@anthropic-ai/claude-code",
      version: "2.1.358",
      // The package's launcher for installs whose scripts did not run.
      script: "cli-wrapper.cjs",
    },
    config: (): Record<string, string> => ({}),
    env: ({ url, key }): Record<string, string> => ({
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: key,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      DISABLE_TELEMETRY: "1",
      DISABLE_ERROR_REPORTING: "1",
      DISABLE_AUTOUPDATER: "1",
    }),
    args: (prompt, continuing): string[] => [
      ...["--print", prompt, ...(continuing ? ["--continue"] : [])],
      ...permissions,
    ],
    tools: {
      shell: (command): Call => ({ name: "Bash", input: { command } }),
      read: (file_path): Call => ({ name: "Read", input: { file_path } }),
      create: (file_path, line): Call => ({
        name: "Write",
        input: { file_path, content: `${line}\n` },
      }),
      replace: (file_path, old_string, new_string): Call => ({
        name: "Edit",
        input: { file_path, old_string, new_string },
      }),
    },
  };
}
