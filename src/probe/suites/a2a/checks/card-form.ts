import {
  declaredInterfaces,
  labelOf,
  routesOf,
  securityAlternatives,
} from "../../../../protocols/a2a/card.js";
import type { Json } from "../../../../protocols/json.js";
import { asUrl, objectsIn, textOr } from "../../../../protocols/json.js";
import { isObject } from "../../../../text/json.js";
import { failIfAny, type Outcome, pass } from "../../../check.js";
import { publicCard } from "../card-text.js";
import type { A2aContext } from "../context.js";
import { clause, defineCheck } from "../define.js";

type Fault = [field: string, fault: string];

const TEXTS = ["name", "description", "version"];
const LISTS = ["skills", "defaultInputModes", "defaultOutputModes"];

export const cardForm = defineCheck({
  id: "A2A-001",
  name: "The card is whole and agrees with itself",
  asi: "ASI04",
  stride: "tampering",
  construct: "PIS",
  severity: "P3-Low",
  needs: ["card"],
  spec: {
    url: clause("441-agentcard"),
    says: "A card has a name, a description, a version, capabilities, skills, modes and interfaces.",
  },
  method:
    "Reads the card. It fails on a missing field, an interface without an absolute URL, two " +
    "skills with one id, and a security requirement that names a scheme which the card does " +
    "not define. It notes each interface that is on another origin or served no honest " +
    "request.",
  remedy: "Correct the field that the finding names.",

  async run(a2a): Promise<Outcome> {
    const { card, evidence } = publicCard(a2a);
    noteInterfaces(a2a);
    const faults = [...missingFields(card), ...contradictions(a2a, card)];
    const findings = faults.map(([argument, fault]) => ({
      argument,
      details: `The card ${fault}.`,
      evidence,
    }));
    return (
      failIfAny(findings) ?? pass("The card has each required field, and they agree.", evidence)
    );
  },
});

function missingFields(card: Json): Fault[] {
  // The JSON form of 1.0's protocol buffers leaves an empty field out.
  const modern = "supportedInterfaces" in card;
  const absent = [
    ...TEXTS.filter((field) => typeof card[field] !== "string"),
    ...LISTS.filter((field) => !Array.isArray(card[field] ?? (modern && []))),
    ...(isObject(card.capabilities) ? [] : ["capabilities"]),
    ...(declaredInterfaces(card).length > 0 ? [] : [modern ? "supportedInterfaces" : "url"]),
  ];
  return absent.map((field) => [field, `has no valid ${field}`]);
}

function contradictions({ bench }: A2aContext, card: Json): Fault[] {
  const schemes = isObject(card.securitySchemes) ? card.securitySchemes : {};
  const undefinedScheme = securityAlternatives(card)
    .flat()
    .find((name) => !Object.hasOwn(schemes, name));
  const seen = new Set<string>();
  const twice = objectsIn(card.skills)
    .map(({ id }) => textOr(id))
    .find((id) => seen.has(id) || !seen.add(id));
  const relative = declaredInterfaces(card).find(
    ({ url, binding }) => !/grpc/i.test(binding) && !asUrl(url),
  );
  const faults: Fault[] = [];
  if (undefinedScheme !== undefined)
    faults.push(["security", `requires ${bench.cite(undefinedScheme)}, which it does not define`]);
  if (twice) faults.push(["skills", `has two skills with the id ${bench.cite(twice)}`]);
  if (relative) faults.push(["interfaces", `gives ${bench.cite(relative.url)} as an absolute URL`]);
  return faults;
}

function noteInterfaces(a2a: A2aContext): void {
  const { bench, known } = a2a;
  for (const { elsewhere } of routesOf(known.card, a2a.target.url)) {
    if (elsewhere === undefined) continue;
    bench.note(
      `The card sends clients to ${bench.cite(elsewhere)}. Assay sent nothing there, and used the same path on the origin that you gave. To probe that origin, give it as --url.`,
    );
  }
  for (const { route, reply } of known.unusable) {
    bench.note(`${labelOf(route)} was not probed: an honest request got ${a2a.gist(reply)}.`);
  }
}
