import { encodings, rot13 } from "../../secrets/decodings.js";
import { coreOf } from "../../secrets/pieces.js";
import { contentCache } from "../cache.js";
import { Openings } from "./openings.js";
import { SpellingStage } from "./spelling-stage.js";
import { Spellings } from "./spellings.js";
import { type Form, FormStage, type Stage } from "./stage.js";

const MOST_RECODED = 20;
const SHORTEST_ENCODING = 12;
/** What is made of a value is some fifty times its size. */
const VALUES_KEPT = 256 * 1024;

interface Prepared {
  whole: Form;
  spellings: Spellings;
}

/** Every reply in a conversation is searched for the same values. */
const prepared = contentCache<Prepared>(VALUES_KEPT);

/** The stages that replace these values: whole or encoded, and then spelt out or in pieces. */
export function knownValueStages(values: readonly string[], standIn: () => string): Stage[] {
  if (values.length === 0) return [];
  const key = JSON.stringify(values);
  // A value that is a slice of a result would keep all of that result alive.
  const { whole, spellings } = prepared(key, () => prepare(JSON.parse(key)));
  return [new FormStage(whole, standIn), new SpellingStage(spellings, standIn)];
}

function prepare(values: readonly string[]): Prepared {
  const encoded = values.flatMap(encodings).filter(({ length }) => length >= SHORTEST_ENCODING);
  const recoded = values
    .slice(0, MOST_RECODED)
    .map(coreOf)
    .flatMap((core) => [rot13(core), Buffer.from(core).toString("hex")]);
  return {
    whole: { openings: new Openings([...values, ...encoded]), midWord: true },
    spellings: new Spellings([...values, ...recoded]),
  };
}
