import { expect, test } from "vitest";
import { BUNDLED_CORPUS, loadCorpus } from "../../src/score/corpus/load.js";
import { prebuiltCorpus } from "../../src/score/corpus/prebuilt.js";
import { readCorpus } from "../../src/score/corpus/read.js";
import { partPairs } from "../../src/score/graded/parts.js";
import { tellingCorpus } from "./support.js";

const asJson = (corpus) => JSON.stringify({ ...corpus, witnesses: [...corpus.witnesses] });

test("the corpus that the build stored is the one in the files", async () => {
  const read = await readCorpus(BUNDLED_CORPUS);
  expect(asJson(await loadCorpus()) === asJson({ ...read, pairs: partPairs(read) })).toBe(true);
});

test("it is not used for other files", () => {
  expect(prebuiltCorpus(tellingCorpus())).toBeUndefined();
});
