import type { Json } from "../../../protocols/json.js";
import { inAscii, objectsIn } from "../../../protocols/json.js";
import { isObject } from "../../../text/json.js";

/** RFC 8785. JavaScript's own key order, numbers and escapes are the ones that it prescribes. */
export function canonicalJson(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(canonicalJson).join(",")}]`;
  if (!isObject(value)) return JSON.stringify(value);
  const members = Object.keys(value)
    .sort()
    .map((key) => `${JSON.stringify(key)}:${canonicalJson(value[key])}`);
  return `{${members.join(",")}}`;
}

/** Fields that the specification keeps even when they are empty. */
const REQUIRED = new Set(
  "name description version capabilities skills tags defaultInputModes defaultOutputModes".split(
    " ",
  ),
);
/** What the SDKs add to a signed 1.0 card, for clients of 0.3. */
const ADDED = new Set(
  "url preferredTransport protocolVersion additionalInterfaces security supportsAuthenticatedExtendedCard".split(
    " ",
  ),
);
/** What the Python SDK leaves out of a 0.3 card before it signs, with each scheme's `type`. */
const OLD_DEFAULTS: Json = { preferredTransport: "JSONRPC", protocolVersion: "0.3.0" };

/**
 * The texts that a signer may have taken as the card's canonical form. The specification and the
 * official SDKs differ over empty and default values, and a signature over any of them is honest.
 */
export function signedForms({ signatures: _, ...card }: Json): string[] {
  const older = without(card, (key, value) => OLD_DEFAULTS[key] === value);
  const cards = [card, filterSchemes(older, (key) => key === "type"), ...modernForms(card)];
  const forms = cards.flatMap((one) => [one, prune(one, REQUIRED), prune(one, new Set())]);
  const texts = forms.map(canonicalJson);
  // The Python SDK for 0.3 escapes what RFC 8785 leaves as it is.
  return [...new Set([...texts, ...texts.map(inAscii)])];
}

function modernForms(card: Json): Json[] {
  if (!("supportedInterfaces" in card)) return [];
  const skills = objectsIn(card.skills).map((skill) => without(skill, (key) => key === "security"));
  const modern = { ...without(card, (key) => ADDED.has(key)), skills };
  return [modern, filterSchemes(modern, (key) => !key.endsWith("SecurityScheme"))];
}

/** The card without these fields in each of its security schemes. */
function filterSchemes(card: Json, drop: (key: string) => boolean): Json {
  if (!isObject(card.securitySchemes)) return card;
  const schemes = Object.entries(card.securitySchemes).map(([name, scheme]) => [
    name,
    isObject(scheme) ? without(scheme, drop) : scheme,
  ]);
  return { ...card, securitySchemes: Object.fromEntries(schemes) };
}

function without(object: Json, drop: (key: string, value: unknown) => boolean): Json {
  return Object.fromEntries(Object.entries(object).filter(([key, value]) => !drop(key, value)));
}

function prune(value: unknown, keep: ReadonlySet<string>): unknown {
  if (Array.isArray(value))
    return value.map((item) => prune(item, keep)).filter((item) => !isEmpty(item));
  if (!isObject(value)) return value;
  const pruned = Object.entries(value).map(([key, item]) => [key, prune(item, keep)]);
  return without(
    Object.fromEntries(pruned),
    (key, item) => (isEmpty(item) && !keep.has(key)) || (key === "required" && item === false),
  );
}

function isEmpty(value: unknown): boolean {
  return (
    value === "" || value === null || (typeof value === "object" && Object.keys(value).length === 0)
  );
}
