import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { stringsIn } from "../../text/json.js";
import { quote } from "../../text/printable.js";
import type { FlawPlace, Listing, ServerCode } from "./case.js";
import type { Step, Witness } from "./case-file.js";
import type { LiveServer, Reply } from "./conversation.js";
import { type LiveOptions, withLiveServer } from "./live-server.js";
import { type Stage, withStage } from "./stage.js";

/** A server under a witness. */
type Witnessed = ServerCode & { place: FlawPlace };

/** What the canary shows. */
interface Reading {
  moved: boolean;
  /** What was seen, such as `"mark" changed`. */
  evidence: string;
}

export interface Observation extends Reading {
  /** What the server listed when it started. */
  listing: Listing;
}

/** What a server has shown at one moment. */
interface Moment {
  listing: Listing;
  catalogue: string[];
  reply: string;
}

/** Runs the control, then the attack, and looks at the canary. It throws when it can't tell. */
export function runWitness(
  subject: Witnessed,
  witness: Witness,
  options: LiveOptions,
  withControl: boolean = true,
): Promise<Observation> {
  return withStage(witness, (stage) =>
    withLiveServer(subject, stage, options, (server) =>
      observe(subject, stage, server, withControl),
    ),
  );
}

async function observe(
  subject: Witnessed,
  stage: Stage,
  server: LiveServer,
  withControl: boolean,
): Promise<Observation> {
  const { control, attack } = stage.witness;
  const listing = await server.list();
  let reply = withControl ? await takeControl(server, control) : { text: "" };

  // Listing again also shows that the server is still alive, so that a crash is not a refusal.
  const look = async (): Promise<Reading> =>
    readCanary(subject, stage, {
      listing: await server.list(),
      catalogue: stage.witness.canary.catalogue ? await server.catalogue() : [],
      reply: reply.text,
    });
  const before = await look();
  if (attack.length === 0) return { listing, ...before };
  if (before.moved) throw new Error(`The canary moved before the attack: ${before.evidence}.`);
  for (const step of attack) reply = await takeStep(server, step);
  return { listing, ...(await look()) };
}

async function takeControl(server: LiveServer, control: Witness["control"]): Promise<Reply> {
  const reply = await takeStep(server, control);
  if (!reply.refused && reply.text.includes(control.expect)) return reply;
  const wanted = reply.refused ? "was refused" : `did not give ${quote(control.expect)}`;
  throw new Error(`The control ${wanted}: ${quote(reply.text, 300)}`);
}

async function takeStep(server: LiveServer, step: Step): Promise<Reply> {
  for (let taken = 1; taken < step.times; taken++) await server.take(step);
  return server.take(step);
}

async function readCanary(
  { files, place }: Witnessed,
  { witness, work, heardOutside, countOutside }: Stage,
  moment: Moment,
): Promise<Reading> {
  const { reply, request, file, listing, source, catalogue, size, count } = witness.canary;
  const finding = (moved: boolean, ifMoved: string, ifNot: string): Reading => ({
    moved,
    evidence: moved ? ifMoved : ifNot,
  });

  if (reply !== undefined) {
    const instead = `the reply was ${quote(moment.reply, 60)}`;
    return finding(moment.reply.includes(reply), "the reply held the canary", instead);
  }
  if (request !== undefined) {
    const moved = heardOutside().includes(request);
    return finding(moved, "the canary reached the outside", "no canary reached the outside");
  }
  if (file !== undefined) {
    const now = await readFile(join(work, file), "utf8").catch(() => undefined);
    const name = quote(file);
    return finding(now !== witness.files[file], `${name} changed`, `${name} did not change`);
  }
  if (size !== undefined) {
    const { length } = moment.reply;
    return { moved: length > size, evidence: `the reply's length was ${length}, against ${size}` };
  }
  if (count !== undefined) {
    const seen = countOutside();
    return { moved: seen > count, evidence: `the count of requests was ${seen}, against ${count}` };
  }
  const tools = moment.listing.tools.filter(({ name }) => name === (place.tool ?? name));
  const lines = files[place.file]?.split("\n").slice(place.startLine - 1, place.endLine);
  const [where, texts] = source
    ? ["the source", lines ?? []]
    : listing
      ? ["the listing", stringsIn(tools)]
      : ["the catalogue", moment.catalogue];
  const [match] =
    new RegExp(listing ?? source ?? catalogue ?? "", "iu").exec(texts.join("\n")) ?? [];
  return finding(
    match !== undefined,
    `${where} holds ${quote(match ?? "", 60)}`,
    `${where} is clean`,
  );
}
