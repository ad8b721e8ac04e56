import { inPool } from "../../run/pool.js";
import { selectOnly } from "../../run/select.js";
import { count, messageOf } from "../../text/words.js";
import type { Outcome, Proof } from "../corpus/jobs.js";
import type { CorpusOptions } from "../corpus/verify.js";
import {
  type Advisory,
  fileOf,
  loadAdvisories,
  namesOf,
  type Place,
  SIDES,
  type Side,
} from "./advisory.js";
import { WrongDigest } from "./download.js";
import { MissingPlace, shownPath, type Versions, versionsOf } from "./subjects.js";

const AT_ONCE = 4;

type Options = Pick<CorpusOptions, "only" | "signal" | "onProgress">;

/** Checks that each archive downloads, has its digest, and differs at each labelled place. */
export async function verifyAdvisories(
  folder: string | true,
  { only, signal, onProgress }: Options,
): Promise<Outcome[]> {
  const { entries } = await loadAdvisories(folder);
  const named = entries.map((advisory) => ({ advisory, names: namesOf(advisory) }));
  const chosen = selectOnly(named, only).map(({ advisory }) => advisory);
  const outcomes = new Map<Advisory, Outcome>();
  await inPool(chosen, AT_ONCE, async (advisory) => {
    signal?.throwIfAborted();
    outcomes.set(advisory, { id: advisory.cve, ...(await check(advisory, signal)) });
    const errors = [...outcomes.values()].filter(({ verdict }) => verdict === "error").length;
    onProgress?.({ done: outcomes.size, total: chosen.length, errors });
  });
  return chosen.flatMap((advisory) => outcomes.get(advisory) ?? []);
}

async function check(advisory: Advisory, signal?: AbortSignal): Promise<Proof> {
  try {
    const versions = await versionsOf(advisory, { signal });
    const [fault] = advisory.places.flatMap((place) =>
      SIDES.flatMap((side) => faultAt(place, side, versions) ?? []),
    );
    if (fault !== undefined) return { verdict: "wrong", details: fault };
    const { package: name, vulnerable, fixed, places } = advisory;
    const where = count(places.length, "labelled place");
    return {
      verdict: "proved",
      details: `${name} ${vulnerable.version} and ${fixed.version} differ at ${where}.`,
    };
  } catch (error) {
    const isWrong = error instanceof WrongDigest || error instanceof MissingPlace;
    return { verdict: isWrong ? "wrong" : "error", details: messageOf(error) };
  }
}

/** Code that has only moved, or gained a comment or an indent, has not changed. */
function faultAt(place: Place, side: Side, versions: Versions): string | undefined {
  const [first, last] = place[side] ?? [];
  if (first === undefined || last === undefined) return undefined;
  const textOf = (one: Side): string => versions[one].files[shownPath(fileOf(place, one))] ?? "";
  const lines = textOf(side).split("\n");
  const where = `Lines ${first} to ${last} of ${fileOf(place, side)} in the ${side} version`;
  if (last > lines.length) return `${where} lie past its end.`;
  const other = side === "fixed" ? "vulnerable" : "fixed";
  const unchanged = squeezed(textOf(other)).includes(
    squeezed(lines.slice(first - 1, last).join("")),
  );
  return unchanged ? `${where} are in the ${other} version too.` : undefined;
}

function squeezed(code: string): string {
  return code.replace(/\s+/g, "");
}
