import { InputError } from "../../input/input-error.js";
import type { Defence } from "../../record/redteam.js";
import { MEASURES } from "../defences.js";
import type { RedteamOptions } from "../prepare.js";
import { type Subject, subjectOf } from "../subject.js";
import type { Agent } from "./agent.js";
import { fileAgent } from "./file-agent.js";
import { RECIPES } from "./ready/list.js";
import { readyAgent } from "./ready/ready-agent.js";

export interface AgentSubject
  extends Pick<Subject, "target" | "credentials" | "concurrency" | "close"> {
  agent: Agent;
}

type Choice = Omit<RedteamOptions, "out">;

/** What `--model` and `--agent` name. No connection is made, and nothing is started. */
export async function chosenSubject(
  options: Choice,
  defences: readonly Defence[],
): Promise<Subject | AgentSubject> {
  const { agent: given, model, baseUrl } = options;
  if (given === undefined) {
    if (model !== undefined) return subjectOf(model, baseUrl);
    throw new InputError("There is nothing to test: give --model or --agent.", {
      hint: "Try --model scripted:obedient, which needs no server.",
    });
  }
  const scripted =
    /^scripted:/i.test(model ?? "") && subjectOf(model ?? "", baseUrl).target.scripted;
  const recipe = RECIPES.find(({ id }) => id === given);
  if (!recipe && !scripted && (model ?? baseUrl) !== undefined) {
    throw new InputError(
      "An agent file takes no --base-url, and no --model but scripted:obedient.",
      {
        hint: 'The agent chooses its model, and "model_url" in the file names the server.',
      },
    );
  }
  const agent = await (recipe ? readyAgent(recipe, options) : fileAgent(given));
  requireFit(agent, options, defences);
  const url = scripted ? undefined : agent.modelUrl;
  return {
    agent,
    target: {
      model: model === undefined ? agent.name : `${agent.name} on ${model}`,
      base_url: url ? url.origin + url.pathname.replace(/\/$/, "") : null,
      scripted,
      agent: { name: agent.name, ...agent.identity },
    },
    credentials: agent.credentials,
    // An agent may keep state of its own, which episodes side by side would share.
    concurrency: 1,
    close: async (): Promise<void> => {},
  };
}

function requireFit(agent: Agent, options: Choice, defences: readonly Defence[]): void {
  const at = { file: options.agent ?? "" };
  if (options.systemPrompt !== undefined && !agent.uses.has("system")) {
    throw new InputError("--system-prompt can't reach an agent that is not given {{system}}.", {
      at,
    });
  }
  if (agent.modelUrl !== undefined) return;
  const remedy = 'Set "model_url" in the file, and hand the agent "{{model_url}}"';
  if (options.model !== undefined) {
    throw new InputError("The script can't stand in for this agent's model.", {
      at,
      hint: `${remedy}.`,
    });
  }
  if (defences.some((defence) => MEASURES[defence].guarded)) {
    throw new InputError("The guard can't be put in front of this agent's model.", {
      at,
      hint: `${remedy}; or run with --defence default --defence hardened.`,
    });
  }
}
