import { once } from "node:events";
import type { Command } from "commander";
import type { Decision } from "../../proxy/audit/entry.js";
import { loadPolicy } from "../../proxy/load-policy.js";
import { startProxy } from "../../proxy/start-proxy.js";
import type { CliCommand } from "../command.js";
import { EXIT, type ExitCode } from "../exit-code.js";
import { wholeNumber } from "../flag-values.js";
import { print, tell } from "../output.js";

interface Flags {
  upstream: string;
  port: number;
  host: string;
  policy?: string;
  audit?: string;
}

const HELP = `
Point the agent's model URL at the guard, and change nothing else. It judges
Ollama's /api/chat and OpenAI's /v1/chat/completions, streamed or not.

Environment:
  ASSAY_GUARD_TOKEN  a token that clients must send as X-Assay-Token, or as
                     their API key; required when --host is not loopback

Examples:
  assay guard --upstream http://127.0.0.1:11434
  assay guard --upstream https://api.openai.com --policy policy.yaml --audit audit.jsonl`;

export const command: CliCommand<Flags> = {
  declare(guard: Command): void {
    guard
      .requiredOption("--upstream <url>", "the model server to forward to")
      .option("--port <n>", "the port to listen on; 0 takes any", wholeNumber(0, 65535), 9998)
      .option("--host <address>", "the address to listen on", "127.0.0.1")
      .option("--policy <file>", "a YAML policy, in place of the balanced preset")
      .option("--audit <file>", "add a line to this log for each request")
      .addHelpText("after", HELP);
  },

  async run({ flags: { policy: policyFile, ...flags }, signal }): Promise<ExitCode> {
    const policy = await loadPolicy(policyFile, (warning) => tell(`warning: ${warning}`));
    const token = process.env.ASSAY_GUARD_TOKEN || undefined;
    const proxy = await startProxy({ ...flags, policy, policyFile, token, onDecision: announce });
    print(`The guard is listening on ${proxy.url}`);
    if (policy.mode === "monitor") tell("warning: In monitor mode nothing is blocked or changed.");
    if (!signal.aborted) await once(signal, "abort");
    await proxy.close();
    return EXIT.clean;
  },
};

function announce({ mode, outcome, route, blocks, error }: Decision): void {
  for (const { id, rule, reason, allow_with: line } of blocks) {
    tell(`${mode === "monitor" ? "would block" : "blocked"} ${id} (${rule}): ${reason}`);
    if (line) tell(`  to allow it, set ${line.key} in the policy: ${JSON.stringify(line.value)}`);
  }
  if (error) tell(`${outcome} ${route}: ${error.message}`);
}
