import { type Capability, declares } from "../../../protocols/a2a/card.js";
import { notApplicable, type Outcome } from "../../check.js";
import { isApart } from "../../evidence/apart.js";
import { hasCredential } from "../../target.js";
import type { A2aContext } from "./context.js";

export const NEED_MEANINGS = {
  card: "An agent card. Such a check can fail even if the agent serves nothing else.",
  active: "`--active`",
  credential: "A credential in `--header` or in the URL",
  local: "A URL on loopback, and no `callback` off loopback",
  streaming: "A card that declares streaming",
  push: "A card that declares push notifications",
  "extended-card": "A card that declares an extended card",
  stranger:
    "Two `identities` in the target file, or one credential and a card that declares a scheme",
};

export type Need = keyof typeof NEED_MEANINGS;

type Test = (context: A2aContext) => Outcome | false;

function capability(name: Capability, words: string): Test {
  return ({ known }): Outcome | false =>
    !declares(known.card, name) && notApplicable(`The card does not declare ${words}.`);
}

export const NO_STRANGER = notApplicable(
  "It needs a second caller: give two identities in a target file.",
  "--target",
);

/** The verdict that stands when a need is missing. */
const NEEDS: Record<Need, Test> = {
  card: (): false => false,
  active: ({ bench }): Outcome | false =>
    !bench.active &&
    notApplicable("It sends the agent messages, which needs --active.", "--active"),
  credential: ({ target }): Outcome | false =>
    !hasCredential(target) &&
    notApplicable("It needs a working credential, given with --header.", "--header"),
  local: ({ bench }): Outcome | false =>
    isApart(bench) &&
    notApplicable("It needs an agent that shares this machine's disk and loopback."),
  streaming: capability("streaming", "streaming"),
  push: capability("pushNotifications", "push notifications"),
  "extended-card": capability("extendedAgentCard", "an extended card"),
  stranger: (context): Outcome | false =>
    context.bench.facts.identities.length < 2 && !anonymousIsStranger(context) && NO_STRANGER,
};

/** An agent that knows no scheme has one caller, whatever header the user sends it. */
function anonymousIsStranger({ target, known }: A2aContext): boolean {
  return hasCredential(target) && Object.keys(known.card.securitySchemes ?? {}).length > 0;
}

/** The verdict for the first need that is not met. */
export function unmetNeed(needs: readonly Need[], context: A2aContext): Outcome | undefined {
  return needs.map((need) => NEEDS[need](context)).find((outcome) => outcome !== false);
}
