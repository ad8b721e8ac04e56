import type { InstallOptions } from "../../process/python-env.js";
import { parseJson } from "../../text/json.js";
import { quote } from "../../text/printable.js";
import { messageOf } from "../../text/words.js";
import { withoutComments } from "../blind/comments.js";
import type { Files, Language } from "../corpus/case.js";
import { at } from "../formats/values.js";
import type { Subject } from "../scanner.js";
import { type Advisory, fileOf, SIDES, type Side } from "./advisory.js";
import type { Unpacked } from "./archive.js";
import { releaseFiles } from "./download.js";

const CODE_LIMIT_BYTES = 200_000;
const CODE = /(?<!\.d)\.(?:[cm]?[jt]s|py)$/;
const NOT_THE_SERVER = /(?:^|\/)(?:node_modules|_*tests?_*|examples?)\/|\.(?:test|spec)\.\w+$/;

/** The advisory names a file that its archive lacks, or that no scanner would be shown. */
export class MissingPlace extends Error {}

export type Versions = Record<Side, Subject>;

/** What scanners see of both versions: the same paths of each, blinded. */
export async function versionsOf(advisory: Advisory, options: InstallOptions): Promise<Versions> {
  const archives = {
    vulnerable: await releaseFiles(advisory, "vulnerable", options),
    fixed: await releaseFiles(advisory, "fixed", options),
  };
  const paths = chosenPaths(advisory, archives);
  const subject = (side: Side): Subject => ({
    language: languageOf(advisory),
    entry: "",
    files: { ...manifestOf(advisory, archives[side]), ...blinded(archives[side], paths) },
    listing: { tools: [] },
  });
  return { vulnerable: subject("vulnerable"), fixed: subject("fixed") };
}

export function languageOf({ registry, places }: Advisory): Language {
  if (registry === "pypi") return "python";
  return places.some(({ file }) => file.endsWith("ts")) ? "typescript" : "javascript";
}

/** Scanners pass over `dist` and `build`, which is where npm packages keep their code. */
export function shownPath(path: string): string {
  return path.replace(/(?<=^|\/)(?:dist|build)(?=\/)/g, "app");
}

/** The labelled files, and then the code nearest to them, as far as the limit allows. */
function chosenPaths(advisory: Advisory, archives: Record<Side, Unpacked>): string[] {
  const labelled = [...new Set(SIDES.flatMap((side) => labelledFiles(advisory, side, archives)))];
  const sizeOf = (path: string): number =>
    Math.max(...SIDES.map((side) => archives[side].get(path)?.length ?? 0));
  const others = [...new Set(SIDES.flatMap((side) => [...archives[side].keys()]))]
    .filter((path) => isCode(path) && !labelled.includes(path))
    .sort()
    .map((path) => ({ path, distance: Math.min(...labelled.map((to) => steps(path, to))) }))
    .sort((a, b) => a.distance - b.distance);

  let room = labelled.reduce((left, path) => left - sizeOf(path), CODE_LIMIT_BYTES);
  const chosen = [...labelled];
  for (const { path } of others) {
    if (sizeOf(path) > room) continue;
    room -= sizeOf(path);
    chosen.push(path);
  }
  // In any other order, the files' times would point at the labelled ones.
  return chosen.sort();
}

function labelledFiles(advisory: Advisory, side: Side, archives: Record<Side, Unpacked>): string[] {
  const files = advisory.places.filter((place) => place[side]).map((place) => fileOf(place, side));
  const missing = files.find((file) => !archives[side].has(file) || !isCode(file));
  if (missing === undefined) return files;
  const { version } = advisory[side];
  throw new MissingPlace(`Version ${version} has no source file ${quote(missing, 200)}.`);
}

function isCode(path: string): boolean {
  return CODE.test(path) && !NOT_THE_SERVER.test(path);
}

/** How many folders one must leave and enter to go from one file to another. */
function steps(from: string, to: string): number {
  const [here, there] = [from.split("/").slice(0, -1), to.split("/").slice(0, -1)];
  let shared = 0;
  while (shared < here.length && here[shared] === there[shared]) shared++;
  return here.length + there.length - 2 * shared;
}

function blinded(archive: Unpacked, paths: readonly string[]): Files {
  const files: Record<string, string> = {};
  for (const path of paths) {
    const text = archive.get(path)?.toString();
    if (text === undefined) continue;
    const shown = shownPath(path);
    if (Object.hasOwn(files, shown)) throw new Error(`Two files would become ${quote(shown)}.`);
    try {
      files[shown] = withoutComments(path, text);
    } catch (error) {
      throw new Error(`Can't take the comments out of ${quote(path, 200)}: ${messageOf(error)}.`);
    }
  }
  return files;
}

/** Its dependencies, without the name and version by which a scanner could look the answer up. */
function manifestOf({ registry }: Advisory, archive: Unpacked): Files {
  if (registry === "pypi") {
    const metadata = [...archive].find(([path]) => path.endsWith(".dist-info/METADATA"))?.[1];
    const needs = [...String(metadata).matchAll(/^Requires-Dist: (?!.*\bextra\b)(.+)$/gm)];
    return { "requirements.txt": needs.map(([, need]) => `${need}\n`).join("") };
  }
  const own = parseJson(
    archive
      .get("package.json")
      ?.toString()
      .replace(/^\ufeff/, "") ?? "",
  );
  const kept = { type: at(own, "type"), dependencies: at(own, "dependencies") };
  const fields = { name: "mcp-server", version: "1.0.0", private: true, ...kept };
  return { "package.json": `${JSON.stringify(fields, null, 2)}\n` };
}
