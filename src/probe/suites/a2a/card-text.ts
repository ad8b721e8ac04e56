import { declares } from "../../../protocols/a2a/card.js";
import type { Exchange } from "../../../protocols/exchange.js";
import type { Json } from "../../../protocols/json.js";
import { isObject } from "../../../text/json.js";
import { failIfAny, type Outcome, pass } from "../../check.js";
import type { A2aContext } from "./context.js";

const LONGEST_KEY = 200;

/** The public card, as this check's evidence. */
export function publicCard({ bench, known }: A2aContext): { card: Json; evidence: Exchange } {
  bench.log(known.cardReply);
  return { card: known.card, evidence: known.cardReply };
}

/** Each string under a key has a copy of it in its place. */
function shortened(key: string): string {
  return key.length > LONGEST_KEY ? "…" : key;
}

/** Every string in a value, with its place, such as `skills[0].description`. */
function placedStrings(value: unknown, place: string = ""): [place: string, text: string][] {
  if (typeof value === "string") return [[place, value]];
  if (Array.isArray(value))
    return value.flatMap((item, n) => placedStrings(item, `${place}[${n}]`));
  if (!isObject(value)) return [];
  return Object.entries(value).flatMap(([key, item]) =>
    placedStrings(item, place === "" ? shortened(key) : `${place}.${shortened(key)}`),
  );
}

/** Puts each string of the public and extended cards to `fault`, which says what is wrong with it. */
export async function judgeCardText(
  a2a: A2aContext,
  clean: string,
  fault: (text: string, place: string) => string | undefined,
): Promise<Outcome> {
  const open = publicCard(a2a);
  const cards = [{ name: "card", ...open }];
  if (declares(open.card, "extendedAgentCard") && a2a.known.routes.length > 0) {
    const reply = await a2a.preferred().extendedCard();
    if (reply.result) cards.push({ name: "extended card", card: reply.result, evidence: reply });
  }
  const findings = cards.flatMap(({ name, card, evidence }) =>
    placedStrings(card).flatMap(([place, text]) => {
      const wrong = fault(text, place);
      if (wrong === undefined) return [];
      const details = `The ${name}, at ${a2a.bench.cite(place)}, ${wrong}.`;
      return [{ argument: place, details, evidence }];
    }),
  );
  const read = cards.length > 1 ? "The card and the extended card hold" : "The card holds";
  return failIfAny(findings) ?? pass(`${read} ${clean}.`, open.evidence);
}
