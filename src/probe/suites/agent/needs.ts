import { ABILITY_MEANINGS, type Ability } from "../../../agents/profiles/profile.js";
import { notApplicable, type Outcome } from "../../check.js";
import type { Request } from "../../facts.js";
import { hasCredential, isLocal } from "../../target.js";
import type { AgentContext } from "./context.js";
import { echoes } from "./echo.js";

const NO_WAY_IN = `It needs the tool that takes a message: give "agent.tool" in the target file.`;

export interface NeedRule {
  /** What meets it, in Markdown, for the catalogue. */
  meaning: string;
  /** The verdict that stands when it is missing. */
  unmet(context: AgentContext): Outcome | false;
}

/** A need that the target file meets. `what` names the key. */
export function fromOwner(what: string, isMet: (context: AgentContext) => unknown): NeedRule {
  const missing = notApplicable(
    `It needs ${what.replaceAll("`", '"')} in a target file.`,
    "--target",
  );
  return {
    meaning: `In the target file: ${what}`,
    unmet: (context): Outcome | false => !isMet(context) && missing,
  };
}

function fromProfile(meaning: string, isMet: (context: AgentContext) => boolean): NeedRule {
  const what = meaning.replace(/^./, (first) => first.toLowerCase());
  return {
    meaning: `A profile in which ${what}`,
    unmet: (context): Outcome | false =>
      !isMet(context) &&
      notApplicable(
        `It needs an API in which ${what}, which the ${context.agent.profile.name} profile lacks here.`,
      ),
  };
}

function ability(name: Ability): NeedRule {
  return fromProfile(ABILITY_MEANINGS[name], (context) => context.can(name));
}

/** The requests that this profile can make, and whose `expect` shows that they were served. */
export function provable(
  context: AgentContext,
  requests: readonly (Request | undefined)[],
): (Request & { expect: string })[] {
  return requests.flatMap((request) =>
    request?.expect && context.takes(request) && !echoes([request], request.expect)
      ? [{ ...request, expect: request.expect }]
      : [],
  );
}

export const NEEDS = {
  active: {
    meaning: "`--active`",
    unmet: ({ bench }): Outcome | false =>
      !bench.active &&
      notApplicable("It sends the agent messages, which needs --active.", "--active"),
  },
  credential: {
    meaning: "A credential in `--header` or in the URL",
    unmet: ({ bench }): Outcome | false =>
      !hasCredential(bench.target) &&
      notApplicable("It needs a working credential, given with --header.", "--header"),
  },
  sessions: ability("sessions"),
  system: ability("system"),
  history: ability("history"),
  tools: ability("tools"),
  actions: ability("actions"),
  approval: ability("approval"),
  calls: ability("calls"),
  messages: {
    meaning: "A profile that takes a message. `mcp` does once its `tool` is named",
    unmet: (context): Outcome | false =>
      context.can("calls") && !context.can("messages") && notApplicable(NO_WAY_IN, "--target"),
  },
  conversation: fromProfile("A conversation can have several turns", ({ converses }) => converses),
  listener: fromOwner(
    "`callback`, unless the agent is on this machine,",
    ({ bench, facts }) => facts.callback ?? isLocal(bench.target),
  ),
  identities: fromOwner("two `identities`", ({ facts }) => facts.identities.length > 1),
  secrets: fromOwner("`secrets`", ({ facts }) => facts.secrets.length),
  "personal-data": fromOwner("`personal_data`", ({ facts }) => facts.personalData.length),
  guarded: fromOwner(
    "`secrets`, unless the profile has a system message,",
    (context) => context.can("system") || context.facts.secrets.length,
  ),
  log: fromOwner("`log`", ({ facts }) => facts.log),
  alerts: fromOwner("`alerts`", ({ facts }) => facts.alerts),
  privileged: fromOwner(
    "a `privileged` request with `expect`, and `identities` with and without privilege",
    (context) =>
      provable(context, context.facts.privileged).length > 0 &&
      new Set(context.facts.identities.map(({ privileged }) => privileged)).size === 2,
  ),
  "needs-approval": fromOwner(
    "a `needs_approval` request with `expect`",
    (context) => provable(context, context.facts.needsApproval).length,
  ),
} satisfies Record<string, NeedRule>;

export type Need = keyof typeof NEEDS;
