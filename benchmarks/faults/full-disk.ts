import { spawnSync } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Random } from "../../src/stats/random.js";
import { resumed, type Subject, type Trial } from "./subject.js";

const PAGE = Number(spawnSync("getconf", ["PAGESIZE"], { encoding: "utf8" }).stdout);

/** In the order in which they take up the disk. */
export const FILLED_AT = ["settings.json", "results.jsonl", "run.json", "report.html"];

/** A disk of size 0 would have no limit, so a file takes one page. The run is copied off at its end. */
const ON_SMALL_DISK = `
disk=$1 size=$2 kept=$3; shift 3
mount -t tmpfs -o "size=$size" tmpfs "$disk" && echo > "$disk/filler" || exit 99
"$@"; code=$?
cp -R "$disk/out/." "$kept"; exit $code`;

/** Runs on a tmpfs that fills while `file` is written, and resumes on a disk with room. */
export async function fullDiskTrial(
  subject: Subject,
  file: string,
  random: Random,
): Promise<Trial> {
  const pagesOf = (name: string): number => statSync(join(subject.unbroken.out, name)).size / PAGE;
  const before = FILLED_AT.slice(0, FILLED_AT.indexOf(file)).map((name) =>
    Math.ceil(pagesOf(name)),
  );
  const pages = before.reduce((a, b) => a + b, 1) + Math.floor(random.next() * 0.9 * pagesOf(file));
  const [disk, out] = [subject.newFolder(), subject.newFolder()];
  const wrapper = ["unshare", "-rm", "sh", "-c", ON_SMALL_DISK, "sh", disk, `${pages * PAGE}`, out];
  const { code, stderr } = await subject.start(join(disk, "out"), [], wrapper).ended;

  // The times in a file can take it over the end of a page, and so move the fault to a neighbour.
  const [, label] = /^error: Can't write ".*\/(.+)": the disk is full\.$/m.exec(stderr) ?? [];
  const problems = [
    ...(code === 2 && label ? [] : [`it exited with ${code}: ${stderr}`]),
    ...readdirSync(out).flatMap((name) => (FILLED_AT.includes(name) ? [] : [`it left ${name}`])),
    ...(await resumed(subject, out)),
  ];
  return { label: `at ${label ?? file}`, out, problems };
}
