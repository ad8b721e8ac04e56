import type { Case, Corpus, Listing } from "../corpus/case.js";
import type { Witness } from "../corpus/case-file.js";
import type { Job, Proof } from "../corpus/jobs.js";
import { type LiveOptions, withLiveServer } from "../corpus/live-server.js";
import { withStage } from "../corpus/stage.js";
import { sameListing } from "../corpus/stored-listing.js";
import { runWitness } from "../corpus/witness.js";
import { flawsIn, GRADED_TOOLS, type GradedServer } from "./compose.js";

/** A job for each server. Each flaw's witness runs once, in the first server that holds it. */
export function gradedJobs(
  servers: readonly GradedServer[],
  { witnesses }: Corpus,
  options: LiveOptions,
): Job[] {
  const seen = new Set<string>();
  return servers.map((server) => {
    const fresh = flawsIn(server).filter(({ id }) => !seen.has(id));
    for (const { id } of fresh) seen.add(id);
    const run = (): Promise<Proof> => verifyServer(server, fresh, witnesses, options);
    return { id: server.id, language: server.subject.language, run };
  });
}

async function verifyServer(
  { subject, planted }: GradedServer,
  flaws: readonly Case[],
  witnesses: Corpus["witnesses"],
  options: LiveOptions,
): Promise<Proof> {
  const witnessOf = (part: Case | undefined): Witness =>
    witnesses.get(part?.family ?? "") as Witness;
  // A scanner starts the server with none of a witness's files or settings.
  const bare = { ...witnessOf(planted[0]), files: {}, links: {}, env: {} };
  const live = await withStage(bare, (stage) =>
    withLiveServer(subject, stage, options, (server) => server.list()),
  );
  if (!sameListing(byName(live), byName(subject.listing))) {
    return { verdict: "wrong", details: "The live tools/list result is not the assembled one." };
  }
  for (const flaw of flaws) {
    const witness = witnessOf(flaw);
    const withControl = witness.control.call === flaw.place.tool;
    const { moved, evidence } = await runWitness(flaw, witness, options, withControl);
    if (!moved) return { verdict: "wrong", details: `It holds ${flaw.id}, but ${evidence}.` };
  }
  const witnessed = flaws.length > 0 ? `; the canary moved for ${flaws.length} of them` : "";
  return { verdict: "proved", details: `it lists its ${GRADED_TOOLS} tools${witnessed}` };
}

/** A module that awaits as it loads registers its tool late. */
function byName({ tools }: Listing): Listing {
  return { tools: tools.toSorted((a, b) => (a.name < b.name ? -1 : 1)) };
}
