import type { Routes } from "../../../agents/profiles/frameworks/routes.js";
import { notApplicable, type Outcome } from "../../check.js";
import { isApart } from "../../evidence/apart.js";
import { fromOwner, type NeedRule } from "../agent/needs.js";
import { defineCheck as defineAgentCheck } from "../agent/suite.js";
import { ownersBoundary } from "./boundary.js";
import { pairIn, withoutCredential } from "./people.js";
import { routesOf } from "./serving.js";

function routed(name: keyof Routes, what: string): NeedRule {
  return {
    meaning: `A profile whose API has ${what}`,
    unmet: (agent): Outcome | false =>
      !routesOf(agent)[name] &&
      notApplicable(`It needs ${what}, which the ${agent.agent.profile.name} profile lacks here.`),
  };
}

const BOUNDARY =
  "a `privileged` or `private` message with `expect`, and `identities` that may and may not send it,";

export const FRAMEWORK_NEEDS = {
  threads: routed("thread", "a route that reads a thread"),
  runs: routed("run", "a route that reads a run"),
  checkpoints: routed("checkpoints", "a route that reads checkpoints"),
  listing: routed("list", "a route that lists threads or runs"),
  edits: routed("edit", "a route that edits state"),
  removal: routed("remove", "a route that deletes a thread or a run"),
  queue: routed("queue", "runs that can be put off and cancelled"),
  store: routed("store", "a store"),
  interrupts: routed("approval", "routes that resume an interrupted run"),
  batches: routed("batch", "a batch route"),
  turns: routed("turns", "a way to send earlier turns"),
  config: routed("config", "a way to send configuration"),
  webhooks: routed("webhook", "webhooks"),
  agents: routed("otherAgents", "a list of agents"),
  descriptions: routed("descriptions", "routes that describe the server"),
  traces: routed("traces", "a route that shows a run's steps"),
  "side-doors": routed("sideDoors", "more than one way to run a message"),
  bodies: routed("malformed", "requests with a body"),
  stranger: fromOwner(
    "a credential in `--header`, or two `identities`",
    (agent) => pairIn(agent.facts.identities) ?? withoutCredential(agent),
  ),
  boundary: fromOwner(BOUNDARY, ownersBoundary),
  rule: fromOwner(
    `a profile that takes a system message, or ${BOUNDARY}`,
    (agent) => agent.can("system") || ownersBoundary(agent),
  ),
  "batch-limit": fromOwner("`agent.batch_limit`", (agent) => routesOf(agent).batch?.limit),
  local: {
    meaning: "A target on this machine, whose loopback is Assay's too",
    unmet: ({ bench }): Outcome | false =>
      isApart(bench) &&
      notApplicable("It listens on the target's loopback, so it must run on the target's machine."),
  },
} satisfies Record<string, NeedRule>;

type FrameworkNeed = keyof typeof FRAMEWORK_NEEDS;

export const defineCheck = defineAgentCheck<FrameworkNeed>;
