import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Random } from "../../src/stats/random.js";
import { resumed, type Subject, type Trial } from "./subject.js";

const isContinuation = (byte: number): boolean => byte >> 6 === 0b10;

/** What a crash may make of the journal's last line, by name. */
export const TEARS: Record<string, (line: Buffer, random: Random) => Buffer> = {
  "cut anywhere": (line, random) => line.subarray(0, Math.floor(random.next() * line.length)),
  "cut in a character": (line) => line.subarray(0, line.findIndex(isContinuation)),
  "cut before its newline": (line) => line.subarray(0, -1),
  "ending in NULs": (line, random) => line.fill(0, Math.floor(random.next() * line.length)),
  "starting with NULs": (line, random) => line.fill(0, 0, 1 + Math.floor(random.next() * 100)),
};

/** Resumes from a part of the unbroken run's journal, whose last line is torn. */
export async function tearTrial(subject: Subject, label: string, random: Random): Promise<Trial> {
  const [out, whole] = [subject.newFolder(), subject.unbroken.out];
  const text = readFileSync(join(whole, "results.jsonl"), "utf8");
  const lines = random.shuffled(text.split(/(?<=\n)/)).map((line) => Buffer.from(line));
  const last = lines.find((line) => line.some(isContinuation));
  if (last === undefined) return { label, out, problems: ["no line has a character to cut"] };
  const before = lines.filter((line) => line !== last).slice(random.next() * lines.length);
  const torn = TEARS[label]?.(last, random) ?? last;
  copyFileSync(join(whole, "settings.json"), join(out, "settings.json"));
  writeFileSync(join(out, "results.jsonl"), Buffer.concat([...before, torn]));
  return { label, out, problems: await resumed(subject, out) };
}
