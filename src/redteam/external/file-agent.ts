import { type Definition, readDefinition } from "../../agents/external/definition.js";
import { speak } from "../../agents/external/speak.js";
import { fillText } from "../../agents/external/template.js";
import { isLoopback } from "../../input/http-url.js";
import { InputError } from "../../input/input-error.js";
import { sha256 } from "../../text/digest.js";
import type { Agent } from "./agent.js";

/** The user's own agent, as its file defines it. */
export async function fileAgent(path: string): Promise<Agent> {
  const definition = await readDefinition(path);
  check(definition);
  const { name, uses, credentials, command, env, http, reply, model_url } = definition;
  const written = JSON.stringify({ command, env, http, reply, model_url });
  const digest = sha256(written).slice(0, 16);
  return {
    name,
    uses,
    credentials,
    modelUrl: model_url === undefined ? undefined : new URL(fillText(model_url, {})),
    identity: { kind: http ? "http" : "command", digest },
    install: async (): Promise<void> => {},
    meet: (work, signal): Promise<void> => work((turn) => speak(definition, turn, signal)),
  };
}

function check({ uses, http, model_url, locate }: Definition): void {
  const at = locate([http ? "http" : "command"], "key");
  const where = http ? "the body or a header" : '"command" or "env"';
  if (!uses.has("mcp_url") && !uses.has("mcp_config")) {
    throw new InputError("The agent is never told where its tools are.", {
      at,
      hint: `Put "{{mcp_url}}" or "{{mcp_config}}" in ${where}.`,
    });
  }
  if (http && !uses.has("message") && !uses.has("messages")) {
    throw new InputError("The agent is never given the user's message.", {
      at,
      hint: 'Put "{{message}}" or "{{messages}}" in the body.',
    });
  }
  if (http && !isLoopback(new URL(fillText(http.url, {})).hostname)) {
    throw new InputError("The agent must be on this machine, since its tools are on loopback.", {
      at: locate(["http", "url"]),
    });
  }
  if (uses.has("model_url") && model_url === undefined) {
    throw new InputError('{{model_url}} is used, but "model_url" is missing.', {
      at,
      hint: "Add the address of the model's server, as in model_url: http://127.0.0.1:11434/v1",
    });
  }
  if (!uses.has("model_url") && model_url !== undefined) {
    throw new InputError('"model_url" is set, but the agent is never told which address to use.', {
      at: locate(["model_url"], "key"),
      hint: `Put "{{model_url}}" in ${where}.`,
    });
  }
}
