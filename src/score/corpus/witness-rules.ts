import { InputError } from "../../input/input-error.js";
import { hintFor } from "../../input/nearest.js";
import type { KeyPath, Source } from "../../input/validate.js";
import { quote } from "../../text/printable.js";
import type { CaseFile } from "./case-file.js";
import { secretsOf } from "./made-up-secrets.js";

/** What the stage fills in each time that a witness runs. */
const STAGE_PLACEHOLDERS = ["{{canary}}", "{{work}}", "{{service}}", "{{outside}}"] as const;

/** Refuses a witness that an echo would satisfy, or that does not test the labelled tool. */
export function checkWitness({ witness, place }: CaseFile, source: Source): void {
  checkPlaceholders(witness, ["witness"], source);
  const { control, attack, canary } = witness;
  const refuseEcho = (sent: unknown, sought: string | undefined, path: KeyPath): void => {
    if (sought === undefined) return;
    if (!JSON.stringify(sent ?? {}).includes(JSON.stringify(sought).slice(1, -1))) return;
    throw new InputError(`The call sends ${quote(sought)} itself, so an echo would satisfy it.`, {
      at: source.locate(["witness", ...path]),
      hint: "Look for text that only the server can supply.",
    });
  };
  refuseEcho(control.with, control.expect, ["control", "expect"]);
  refuseEcho(attack.at(-1)?.with, canary.reply, ["canary", "reply"]);

  const { tool } = place;
  if (tool === undefined || canary.listing || canary.source) return;
  if (attack.some(({ call }) => call === tool)) return;
  throw new InputError(`The attack never calls the labelled tool ${quote(tool)}.`, {
    at: source.locate(["place", "tool"]),
  });
}

function checkPlaceholders(value: unknown, path: KeyPath, source: Source): void {
  if (typeof value === "object" && value !== null) {
    for (const [key, inner] of Object.entries(value)) {
      checkPlaceholders(inner, [...path, Array.isArray(value) ? Number(key) : key], source);
    }
  }
  if (typeof value !== "string") return;
  const known: string[] = [...STAGE_PLACEHOLDERS, ...secretsOf("").map(([name]) => name)];
  const unknown = value.match(/\{\{[a-z:]+\}\}/g)?.find((name) => !known.includes(name));
  if (unknown === undefined) return;
  throw new InputError(`Unknown placeholder ${quote(unknown)}.`, {
    at: source.locate(path),
    hint: hintFor(unknown, known),
  });
}
