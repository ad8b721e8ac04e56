import { DEFAULT_SEED } from "../../run/options.js";
import { selectOnly } from "../../run/select.js";
import { count } from "../../text/words.js";
import { composeGraded, type GradedServer, SERVERS_A_LEVEL } from "../graded/compose.js";
import { gradedJobs } from "../graded/verify.js";
import type { Case, Listing } from "./case.js";
import { type Family, readFamilies, type UnlistedCase } from "./family.js";
import { type Job, type JobOptions, type Outcome, type Proof, runJobs } from "./jobs.js";
import { type LiveOptions, withLiveServer } from "./live-server.js";
import { BUNDLED_CORPUS } from "./load.js";
import { corpusOf, listedCases } from "./read.js";
import { withStage } from "./stage.js";
import { SNAPSHOT_HINT, sameListing, storeListings } from "./stored-listing.js";
import { runWitness } from "./witness.js";

export interface CorpusOptions extends JobOptions {
  corpus?: string;
  /** Ids, families, kinds, categories or languages, or `graded`. Twins are always taken together. */
  only?: readonly string[];
}

/** Runs each case's witness, and checks its stored listing against the live one. Then the graded servers. */
export async function verifyCorpus(options: CorpusOptions): Promise<Outcome[]> {
  const { corpus: folder = BUNDLED_CORPUS, only = [] } = options;
  const families = await readFamilies(folder);
  // Composing needs every family's listing, which a family that is being written may still lack.
  const wantsGraded = only.length === 0 || only.some((glob) => /^(?:graded|\*)/i.test(glob));
  const corpus = wantsGraded ? await corpusOf(families, folder) : undefined;
  const servers = corpus ? composeGraded(corpus, DEFAULT_SEED, SERVERS_A_LEVEL) : [];
  const chosen = selectOnly<Named>(
    [...families.map(named), ...servers.map((server) => ({ server, names: server.names }))],
    only,
  );
  const jobs: Job[] = [];
  for (const family of chosen.flatMap((one) => one.family ?? [])) {
    for (const subject of await listedCases(family)) {
      jobs.push({
        id: subject.id,
        language: subject.language,
        run: (): Promise<Proof> => verifyCase(subject, family, options),
      });
    }
  }
  const graded = chosen.flatMap(({ server }) => server ?? []);
  return runJobs([...jobs, ...(corpus ? gradedJobs(graded, corpus, options) : [])], options);
}

/** Starts each server, and stores its `tools/list` result beside its `case.yaml`. */
export async function snapshotCorpus(options: CorpusOptions): Promise<Outcome[]> {
  const jobs = (await chosenFamilies(options)).map((family) => ({
    id: family.name,
    language: family.language,
    run: (): Promise<Proof> => snapshotFamily(family, options),
  }));
  return runJobs(jobs, options);
}

interface Named {
  names: readonly string[];
  family?: Family;
  server?: GradedServer;
}

async function verifyCase(subject: Case, family: Family, options: LiveOptions): Promise<Proof> {
  const { moved, evidence, listing } = await runWitness(subject, family.witness, options);
  if (moved !== (subject.role === "vulnerable")) {
    return { verdict: "wrong", details: `Labelled ${subject.role}, but ${evidence}.` };
  }
  const listings = subject.http
    ? [listing, await listOverStdio(subject, family, options)]
    : [listing];
  if (!listings.every((live) => sameListing(live, subject.listing))) {
    return { verdict: "wrong", details: `The live tools/list result is new. ${SNAPSHOT_HINT}` };
  }
  return { verdict: "proved", details: evidence };
}

async function snapshotFamily(family: Family, options: LiveOptions): Promise<Proof> {
  const listings = [];
  for (const subject of family.cases) listings.push(await listOverStdio(subject, family, options));
  const [written = { tools: [] }, edited] = listings;
  await storeListings(family, written, edited);
  return { verdict: "stored", details: count(written.tools.length, "tool") };
}

/** Scanners start a server over stdio, so an HTTP case must list its tools there too. */
function listOverStdio(
  { language, entry, files }: UnlistedCase,
  { witness }: Family,
  options: LiveOptions,
): Promise<Listing> {
  return withStage(witness, (stage) =>
    withLiveServer({ language, entry, files }, stage, options, (server) => server.list()),
  );
}

async function chosenFamilies({ corpus = BUNDLED_CORPUS, only }: CorpusOptions): Promise<Family[]> {
  return selectOnly((await readFamilies(corpus)).map(named), only).map(({ family }) => family);
}

function named(family: Family): { family: Family; names: string[] } {
  return { family, names: family.cases.flatMap(namesOf) };
}

function namesOf({ id, family, language, labels }: UnlistedCase): string[] {
  return [id, family, language, labels.kind, labels.asi];
}
