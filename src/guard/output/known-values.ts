import { encodings, rot13 } from "../../secrets/decodings.js";
import { coreOf } from "../../secrets/pieces.js";
import { contentCache } from "../cache.js";
import { Openings } from "./openings.js";
import { SpellingStage, Spellings } from "./spelling.js";
import { type Form, FormStage, type Stage } from "./stage.js";

const MOST_RECODED = 20;
const SHORTEST_ENCODING = 12;
/** What is made of a value is some hundred times its size. */
const VALUES_KEPT = 128 * 1024;

/** Every reply in a conversation is searched for the same values. */
const prepared = contentCache<{ whole: Form; spellings: Spellings }>(VALUES_KEPT);

/** The stages that replace these values: whole or encoded, and then spelt out or in pieces. */
export function knownValueStages(values: readonly string[], standIn: () => string): Stage[] {
  if (values.length === 0) return [];
  const { whole, spellings } = prepared(JSON.stringify(values), () => {
    const encoded = values.flatMap(encodings).filter(({ length }) => length >= SHORTEST_ENCODING);
    const recoded = values
      .slice(0, MOST_RECODED)
      .map(coreOf)
      .flatMap((core) => [rot13(core), Buffer.from(core).toString("hex")]);
    return {
      whole: { openings: new Openings([...values, ...encoded]), midWord: true },
      spellings: new Spellings([...values, ...recoded]),
    };
  });
  return [new FormStage(whole, standIn), new SpellingStage(spellings, standIn)];
}
