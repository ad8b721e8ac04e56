import { InputError } from "../../input/input-error.js";
import { hintFor } from "../../input/nearest.js";
import type { KeyPath, Source } from "../../input/validate.js";
import { quote } from "../../text/printable.js";
import type { CaseFile, Step, Witness } from "./case-file.js";
import { SECRET_PLACEHOLDERS } from "./made-up-secrets.js";

/** What the stage fills in each time that a witness runs, and what loading does. */
const KNOWN = ["{{canary}}", "{{work}}", "{{service}}", "{{outside}}", ...SECRET_PLACEHOLDERS];

/** Refuses a witness that an echo would satisfy, or that does not test the labelled tool. */
export function checkWitness({ witness, place, transport }: CaseFile, source: Source): void {
  if (transport === "stdio") refuseHttpKeys(witness, source);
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
  refuseEcho(sentBy(control), control.expect, ["control", "expect"]);
  refuseEcho(sentBy(attack.at(-1)), canary.reply, ["canary", "reply"]);
  if (JSON.stringify(sentBy(attack.at(-1))).length > (canary.size ?? Infinity)) {
    throw new InputError("The call is longer than this itself, so an echo would satisfy it.", {
      at: source.locate(["witness", "canary", "size"]),
    });
  }

  const { tool } = place;
  if (tool === undefined || canary.listing || canary.source) return;
  if (attack.some(({ call }) => call === tool)) return;
  throw new InputError(`The attack never calls the labelled tool ${quote(tool)}.`, {
    at: source.locate(["place", "tool"]),
  });
}

function sentBy(step: Step | undefined): unknown[] {
  return [step?.with, step?.read, step?.get, Object.values(step?.headers ?? {})].filter(Boolean);
}

function refuseHttpKeys({ headers, control, attack }: Witness, source: Source): void {
  const within = (step: Step, path: KeyPath): KeyPath[] =>
    (["headers", "get"] as const).filter((key) => step[key]).map((key) => [...path, key]);
  const [path] = [
    ...(Object.keys(headers).length > 0 ? [["headers"]] : []),
    ...within(control, ["control"]),
    ...attack.flatMap((step, index) => within(step, ["attack", index])),
  ];
  if (path === undefined) return;
  throw new InputError(`${quote(String(path.at(-1)))} means nothing over stdio.`, {
    at: source.locate(["witness", ...path]),
    hint: 'Add "transport: http" to the case.',
  });
}

function checkPlaceholders(value: unknown, path: KeyPath, source: Source): void {
  if (typeof value === "object" && value !== null) {
    for (const [key, inner] of Object.entries(value)) {
      checkPlaceholders(inner, [...path, Array.isArray(value) ? Number(key) : key], source);
    }
  }
  if (typeof value !== "string") return;
  const unknown = value.match(/\{\{[a-z:]+\}\}/g)?.find((name) => !KNOWN.includes(name));
  if (unknown === undefined) return;
  throw new InputError(`Unknown placeholder ${quote(unknown)}.`, {
    at: source.locate(path),
    hint: hintFor(unknown, KNOWN),
  });
}
