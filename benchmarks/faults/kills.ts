import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, watch } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Random } from "../../src/stats/random.js";
import { resumed, type Subject, type Trial } from "./subject.js";

const CLEARING_MS = 20_000;

/** A kill comes `delayMs` after a file whose name starts with `after` changes for the nth time. */
interface Moment {
  after?: string;
  nth: number;
  delayMs: number;
}

/** The writes take milliseconds, so a time alone would hardly ever fall in one. */
function randomMoment({ unbroken }: Subject, random: Random): Moment {
  const items = readFileSync(join(unbroken.out, "results.jsonl"), "utf8").split("\n").length - 1;
  const anyTime = { nth: 0, delayMs: random.next() * unbroken.ms };
  const midway = {
    after: "results.jsonl",
    nth: 1 + Math.floor(random.next() * (items + 2)),
    delayMs: random.next() * 20,
  };
  const writes = [".lock", "settings.json", "run.json", "report.html"].map((after) => ({
    after,
    nth: 1,
    delayMs: 0,
  }));
  return random.pick([anyTime, anyTime, anyTime, midway, midway, midway, ...writes]);
}

/** Kills a run with SIGKILL at a random moment, and resumes it. */
export async function killTrial(subject: Subject, random: Random): Promise<Trial> {
  const out = subject.newFolder();
  const { after, nth, delayMs } = randomMoment(subject, random);
  const { child, ended } = subject.start(out);
  const kill = (): unknown => child.kill("SIGKILL");
  const fire = (): unknown => (delayMs === 0 ? kill() : setTimeout(kill, delayMs).unref());
  let seen = 0;
  const watcher = watch(out, (_, name) => {
    if (after && name?.startsWith(after) && ++seen === nth) fire();
  });
  if (after === undefined) fire();
  const { code } = await ended.finally(() => watcher.close());
  if (code !== null) return killTrial(subject, random);

  const label = stageOf(out);
  const survivor = await survivorOf(subject);
  return { label, out, survivor, problems: await resumed(subject, out) };
}

function stageOf(out: string): string {
  const has = (start: string): boolean => readdirSync(out).some((name) => name.startsWith(start));
  if (has("run.json")) return "in the final writes";
  return existsSync(join(out, "results.jsonl")) ? "among the items" : "at start-up";
}

const reported = new Set<string>();

/** A process or scratch folder that outlasts a killed run, and was not left by an earlier one. */
async function survivorOf({ folder, scratch }: Subject): Promise<string | undefined> {
  const deadline = performance.now() + CLEARING_MS;
  for (;;) {
    const running = execFileSync("ps", ["-ww", "-eo", "pid,args"], { encoding: "utf8" });
    const left = [
      ...running.split("\n").filter((line) => line.includes(folder)),
      ...readdirSync(scratch).filter((name) => /^w-|canary/.test(name)),
    ].filter((one) => !reported.has(one));
    if (left.length === 0 || performance.now() > deadline) {
      for (const one of left) reported.add(one);
      return left[0]?.trim().slice(0, 100);
    }
    await sleep(100);
  }
}
