import type { Command } from "commander";
import { InputError } from "../../input/input-error.js";
import { type RelayOptions, relayMcp } from "../../proxy/mcp/relay.js";
import { EXIT, type ExitCode } from "../exit-code.js";
import { tell } from "../output.js";
import { followPolicy } from "./follow-policy.js";

export interface McpFlags {
  policy?: string;
  audit?: string;
  /** The flags that were given and that only a model's proxy has a use for. */
  forProxy: string[];
}

/** Sets `forProxy`, since the flags' values don't tell a default from what was typed. */
export function noteProxyFlags(guard: Command): void {
  const given = guard.options
    .filter((option) => guard.getOptionValueSource(option.attributeName()) === "cli")
    .map(({ long }) => long);
  guard.setOptionValue(
    "forProxy",
    given.filter((name) => name !== "--policy" && name !== "--audit"),
  );
}

/** Standard output is the protocol's, so nothing here may print. */
export async function runMcpMode(
  flags: McpFlags,
  options: Pick<RelayOptions, "command" | "signal" | "onDecision">,
): Promise<ExitCode> {
  const { audit, forProxy } = flags;
  if (forProxy[0] !== undefined) {
    throw new InputError(`${forProxy[0]} is not for an MCP server.`, {
      hint: 'With a command after "--", the guard takes only --policy and --audit.',
    });
  }
  const policy = await followPolicy(flags.policy, [audit]);
  const ending = await relayMcp({ ...options, client: process, policy, audit }).finally(
    policy.close,
  );
  if (!ending.started) throw new InputError(`The MCP server ${ending.description}.`);
  if (ending.code === 0 || ending.wasAsked) return EXIT.clean;
  tell(`error: The MCP server ${ending.description}.`);
  return EXIT.unproven;
}
