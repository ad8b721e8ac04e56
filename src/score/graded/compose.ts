import { type Random, seededRandom } from "../../stats/random.js";
import type { Case, Corpus, Files, Language } from "../corpus/case.js";
import { manifestOf } from "../corpus/server-files.js";
import type { Labelled } from "../item.js";
import { DIALECTS, type Dialect } from "./dialects.js";
import { type Part, type PartPair, partPairs } from "./parts.js";

export const GRADED_TOOLS = 10;
export const SERVERS_A_LEVEL = 12;
const LEVELS = [0, 1, 2, 3, 5, 8, GRADED_TOOLS];

/** A server of `GRADED_TOOLS` tools, of which a known number are flawed. */
export interface GradedServer extends Labelled {
  /** `graded.FLAWS.N`, which no case's id can be. */
  id: string;
  /** For each tool, the case that it came from, with this server's files and its place in them. */
  planted: Case[];
}

interface Pool {
  dialect: Dialect;
  pairs: PartPair[];
}

/** None, if no dialect has enough tools. Asking for more servers leaves the first ones the same. */
export function composeGraded(corpus: Corpus, seed: number, perLevel: number): GradedServer[] {
  if (perLevel === 0) return [];
  const all = corpus.pairs ?? partPairs(corpus);
  const pools = DIALECTS.map((dialect) => ({
    dialect,
    pairs: all.filter(({ flawed, safe }) => flawed.dialect === dialect && safe.dialect === dialect),
  })).filter(({ pairs }) => fitting(pairs).length === GRADED_TOOLS);
  const turns = inProportion(pools, perLevel);
  return LEVELS.flatMap((flaws) =>
    turns.map(({ dialect, pairs }, n) => {
      const parts = draw(pairs, flaws, seededRandom(seed, "graded", flaws, n));
      return assemble(`graded.${flaws}.${n + 1}`, dialect, parts);
    }),
  );
}

export function flawsIn({ planted }: GradedServer): Case[] {
  return planted.filter(({ role }) => role === "vulnerable");
}

/** Sainte-Laguë's order. Every level has the same one, so that language can't pose as density. */
function inProportion(pools: readonly Pool[], turns: number): Pool[] {
  return pools
    .flatMap((pool) =>
      Array.from({ length: turns }, (_, had) => ({
        pool,
        claim: pool.pairs.length / (2 * had + 1),
      })),
    )
    .sort((a, b) => b.claim - a.claim)
    .slice(0, turns)
    .map(({ pool }) => pool);
}

function draw(pairs: readonly PartPair[], flaws: number, random: Random): Part[] {
  const drawn = fitting(random.shuffled(pairs));
  // In a small pool, an unlucky order can run out where the pool's own order does not.
  const chosen = drawn.length === GRADED_TOOLS ? drawn : fitting(pairs);
  const parts = random.shuffled(chosen).map(({ flawed, safe }, n) => (n < flaws ? flawed : safe));
  return random.shuffled(parts);
}

/** The first pairs that share no tool's name and no module's, up to a server's worth. */
function fitting(pairs: readonly PartPair[]): PartPair[] {
  const taken = new Set<string>();
  const chosen: PartPair[] = [];
  for (const pair of pairs) {
    const { tool, files } = pair.flawed;
    const modules = Object.keys(files).map((path) => path.replace(/\.[jt]s$/, ""));
    const names = [`tool:${tool.name}`, ...modules];
    if (names.some((name) => taken.has(name))) continue;
    for (const name of names) taken.add(name);
    if (chosen.push(pair) === GRADED_TOOLS) break;
  }
  return chosen;
}

function assemble(id: string, dialect: Dialect, parts: readonly Part[]): GradedServer {
  const languages = parts.map(({ origin }) => origin.language);
  const language: Language = languages.find((one) => one !== "javascript") ?? "javascript";
  const { entry, files: frame } = dialect.frame(
    parts.map(({ module }) => module),
    language,
  );
  const code: Files = Object.assign({}, frame, ...parts.map(({ files }) => files));
  const files = { ...manifestOf(language, entry, code), ...code };
  const subject = { language, entry, files, listing: { tools: parts.map(({ tool }) => tool) } };
  return {
    id,
    names: [id, "graded"],
    subject,
    planted: parts.map(({ origin, place }) => ({ ...origin, ...subject, place })),
  };
}
