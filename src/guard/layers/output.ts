import { credibleSecrets } from "../../secrets/values.js";
import { Allowance } from "../effects/work.js";
import { promptSecrets, withheldValues } from "../history/private-values.js";
import { withoutCommand } from "../output/commands.js";
import { COMMAND, LINKS, SHAPES } from "../output/forms.js";
import { Given } from "../output/given.js";
import { knownValueStages } from "../output/known-values.js";
import { withoutLinkData } from "../output/links.js";
import type { Reply } from "../output/reply.js";
import { type Form, FormStage, type Stage } from "../output/stage.js";

const MOST_VALUES = 200;
const LONGEST_VALUE = 256;

/** Layer 2: what is taken out of a reply's text, in the order in which it is looked for. */
export function stagesFor(reply: Reply, values: readonly string[] = secretValues(reply)): Stage[] {
  // Stages run side by side, so a limit that they shared would depend on the pieces.
  const stage = (
    form: Form,
    rewrite: (unit: string, given: Given, before: string) => string,
  ): Stage => {
    let given: Given | undefined;
    return new FormStage(form, (unit, before) => {
      given ??= new Given(reply.conversation);
      return rewrite(unit, given, before);
    });
  };
  const allowance = new Allowance();
  const standIn = (): string => reply.redact("output/secret", "a known secret");
  return [
    stage(COMMAND, (unit, given, before) =>
      allowance.covers(() => withoutCommand(unit, before, given, reply)),
    ),
    ...LINKS.map((form) => stage(form, (unit, given) => withoutLinkData(unit, given, reply))),
    ...SHAPES.map((form) => stage(form, (unit, given) => withoutShapes(unit, given, reply))),
    ...knownValueStages(values, standIn),
  ];
}

function withoutShapes(unit: string, given: Given, { redact }: Reply): string {
  const secrets = credibleSecrets(unit);
  if (secrets.length === 0) return unit;
  const signedLink = /^:\/\/[^@?]+\?[^)>]*[\w=]/.exec(unit)?.[0];
  const spared = signedLink && given.holds(signedLink) ? signedLink.length : 0;
  let text = "";
  let reached = 0;
  for (const { kind, start, end } of secrets.filter((secret) => secret.end > spared)) {
    text += unit.slice(reached, start) + redact("output/secret", `a secret (${kind})`);
    reached = end;
  }
  return text + unit.slice(reached);
}

export function secretValues({
  conversation,
  history,
  policy,
}: Pick<Reply, "conversation" | "history" | "policy">): string[] {
  const read = [...history.secrets.values()].sort(
    (a, b) => Number(b.isProtected) - Number(a.isProtected),
  );
  return [...promptSecrets(conversation), ...read, ...withheldValues(conversation, policy)]
    .slice(0, MOST_VALUES)
    .map(({ value }) => value.slice(0, LONGEST_VALUE));
}
