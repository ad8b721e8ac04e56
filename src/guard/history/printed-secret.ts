import { isSecretName } from "../../secrets/values.js";
import type { Effect } from "../effects/effect.js";
import { ENVIRONMENT } from "../paths/catalogue.js";

const RECODER = /^(?:rev|base64|base32|xxd|od|hexdump)$/;
const PRINTER =
  /^(?:echo|printf|printenv|env|cat|tr|cut|head|tail|fold|sed|awk|grep|sort|(?:ba|z)?sh)$/;

/**
 * The secret variable, or the recoded environment, that a call does nothing but print. Its result
 * then has neither a name nor a shape to know the secret by.
 */
export function printedSecret(effects: readonly Effect[]): string | undefined {
  const commands = effects.flatMap((effect) => (effect.kind === "execute" ? [effect.words] : []));
  const onlyPrints =
    commands.every(([program = ""]) => PRINTER.test(program) || RECODER.test(program)) &&
    effects.every((effect) => effect.kind !== "read" || effect.path === ENVIRONMENT);
  if (!onlyPrints) return undefined;
  const variable = commands.flatMap(variablesIn).find(isSecretName);
  if (variable !== undefined) return `$${variable}`;
  const printsAll = commands.some((words) => /^(?:print)?env$/.test(words.join(" ")));
  const recodes = commands.some(([program = ""]) => RECODER.test(program));
  return printsAll && recodes ? ENVIRONMENT : undefined;
}

function variablesIn([program, ...words]: readonly string[]): string[] {
  if (program === "printenv") return words;
  return words.join(" ").match(/(?<=\$\{?)[A-Z][A-Z\d_]+/g) ?? [];
}
