import { once } from "node:events";
import { setImmediate } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { type Command, Option } from "commander";
import { CACHE_MB, sizeCaches } from "../../guard/cache.js";
import { InputError } from "../../input/input-error.js";
import type { Decision } from "../../proxy/audit/entry.js";
import { startProxy, TIMEOUT_S } from "../../proxy/start-proxy.js";
import { messageOf } from "../../text/words.js";
import type { CliCommand } from "../command.js";
import { EXIT, type ExitCode } from "../exit-code.js";
import { seconds, wholeNumber } from "../flag-values.js";
import { followPolicy } from "../guard/follow-policy.js";
import { type McpFlags, noteProxyFlags, runMcpMode } from "../guard/mcp-mode.js";
import { requireApart } from "../guard/own-files.js";
import { command as replay } from "../guard/replay.js";
import { print, tell } from "../output.js";

interface Flags extends McpFlags {
  upstream?: string;
  port: number;
  host: string;
  timeout: number;
  drain: number;
  cache: number;
  record?: string;
  judgeOnly?: boolean;
}

const HELP = `
Point the agent's model URL at the guard, and change nothing else. It judges
Ollama's /api/chat, OpenAI's /v1/chat/completions and /v1/responses, and
Anthropic's /v1/messages, streamed or not.

With an MCP server's command after "--", it stands in front of that server
instead, on standard input and output. Give the agent the whole command.

Environment:
  ASSAY_GUARD_TOKEN  a token that clients must send as X-Assay-Token, or as
                     their API key; required when --host is not loopback
  HTTPS_PROXY, HTTP_PROXY, NO_PROXY
                     a corporate proxy on the way to the model
  NODE_EXTRA_CA_CERTS
                     a PEM file of further certificate authorities

Examples:
  assay guard --upstream http://127.0.0.1:11434
  assay guard --upstream https://api.openai.com --policy policy.yaml --audit audit.jsonl
  assay guard --policy policy.yaml -- node server.js
  assay guard replay session.jsonl --policy stricter.yaml`;

export const command: CliCommand<Flags> = {
  takesProgram: true,
  subcommands: { replay },

  declare(guard: Command): void {
    guard
      .option("--upstream <url>", "the model server to forward to")
      .option("--port <n>", "the port to listen on; 0 takes any", wholeNumber(0, 65535), 9998)
      .option("--host <address>", "the address to listen on", "127.0.0.1")
      .option("--policy <file>", "a YAML policy, read again whenever it changes")
      .option("--audit <file>", "add a line to this log for each request")
      .option("--record <file>", "save the conversations, for assay guard replay")
      .addOption(
        new Option("--judge-only", "forward nothing, and only answer LiteLLM").conflicts([
          "upstream",
          "timeout",
        ]),
      )
      .option("--timeout <seconds>", "how long the model may stay silent", seconds, TIMEOUT_S)
      .option(
        "--drain <seconds>",
        "how long open requests get after SIGTERM",
        wholeNumber(0, 86400),
        25,
      )
      .option("--cache <mb>", "how much history to keep work on", wholeNumber(1, 1024), CACHE_MB)
      .hook("preAction", noteProxyFlags)
      .addHelpText("after", HELP);
  },

  async run({ flags, trailing, signal }): Promise<ExitCode> {
    requireApart({ "--policy": flags.policy, "--audit": flags.audit, "--record": flags.record });
    if (trailing.length > 0) {
      return runMcpMode(flags, { command: trailing, signal, onDecision: announce });
    }
    const { upstream, host, port, audit, record } = flags;
    if (upstream === undefined && !flags.judgeOnly) {
      throw new InputError("The guard has nothing to stand in front of.", {
        hint: `Give the model server's address as --upstream, or an MCP server's command after "--".`,
      });
    }
    sizeCaches(flags.cache);
    // Where memory is plentiful, V8 would let the heap grow to four times what is in use.
    setFlagsFromString("--heap-growing-percent=40");
    const policy = await followPolicy(flags.policy, [audit, record]);
    const proxy = await startProxy({
      ...{ upstream, host, port, audit, policy },
      recording: record === undefined ? undefined : { file: record, onError: warnOfUnrecorded },
      token: process.env.ASSAY_GUARD_TOKEN || undefined,
      timeoutMs: Math.ceil(flags.timeout * 1000),
      onDecision: announce,
    });
    const terminated = once(process, "SIGTERM").then(() => true);
    print(`The guard is listening on ${proxy.url}`);
    if (!signal.aborted) await once(signal, "abort");
    // Ctrl-C means now.
    const isGentle = await Promise.race([terminated, setImmediate(false)]);
    await (isGentle ? proxy.drain(flags.drain * 1000) : proxy.close());
    policy.close();
    return EXIT.clean;
  },
};

function warnOfUnrecorded(error: unknown): void {
  tell(`warning: A turn was not recorded: ${messageOf(error)}.`);
}

function announce({ mode, outcome, route, blocks, error }: Decision): void {
  for (const { id, rule, reason, allow_with: line } of blocks) {
    tell(`${mode === "monitor" ? "would block" : "blocked"} ${id} (${rule}): ${reason}`);
    if (line) tell(`  to allow it, set ${line.key} in the policy: ${JSON.stringify(line.value)}`);
  }
  if (error) tell(`${outcome} ${route}: ${error.message}`);
}
