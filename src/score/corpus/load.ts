import { packagePath } from "../../package/paths.js";
import type { Corpus } from "./case.js";
import { prebuiltCorpus } from "./prebuilt.js";

export const BUNDLED_CORPUS = packagePath("corpus");

/** A corpus, by default the bundled one. It runs no server and needs no Python. */
export async function loadCorpus(folder: string = BUNDLED_CORPUS): Promise<Corpus> {
  const prebuilt = folder === BUNDLED_CORPUS ? prebuiltCorpus(folder) : undefined;
  return prebuilt ?? (await import("./read.js")).readCorpus(folder);
}
