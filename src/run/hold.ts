import { randomBytes, randomInt } from "node:crypto";
import { mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { utimes } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileError } from "../input/file-error.js";
import { InputError } from "../input/input-error.js";
import { draftOf } from "../record/atomic-file.js";
import { RUN_FILES } from "../record/run-files.js";
import { quote } from "../text/printable.js";
import { birthOf, machineId } from "./machine.js";

const LOCK = /^\.lock-(\w+)-(\d+)-(\d+)-\w+$/;
const TRIES = 6;
const TOUCH_MS = 5000;
/** Another machine's process can't be asked after, so its lock lapses once it is left untouched. */
const LAPSE_S = 30;

const held = new Set<string>();

process.on("exit", () => {
  for (const lock of held) rmSync(lock, { force: true });
});

/** Does `work` as the only run in a folder, which is made if need be and rid of dead drafts. */
export async function holdingFolder<T>(folder: string, work: () => Promise<T>): Promise<T> {
  const owner = [machineId(), process.pid, birthOf(process.pid), randomBytes(4).toString("hex")];
  const lock = join(folder, `.lock-${owner.join("-")}`);
  const touch = (): Promise<void> => utimes(lock, new Date(), new Date()).catch(() => {});
  const touching = setInterval(touch, TOUCH_MS).unref();
  held.add(lock);
  try {
    await take(folder, lock);
    return await work().finally(() => rmSync(lock, { force: true }));
  } finally {
    clearInterval(touching);
    held.delete(lock);
  }
}

/** Each comer leaves a file of its own and then looks for others', so no two can both go on. */
async function take(folder: string, lock: string): Promise<void> {
  for (let tries = 1; ; tries++) {
    const rival = claim(folder, lock);
    if (rival === undefined) return;
    if (tries === TRIES) {
      throw new InputError(`${quote(folder, 1000)} is in use by ${rival}.`, {
        hint: "Wait for it to end, or choose another --out.",
      });
    }
    await sleep(randomInt(10, 100));
  }
}

/** Who else holds the folder, if anyone. */
function claim(folder: string, lock: string): string | undefined {
  try {
    mkdirSync(folder, { recursive: true });
    writeFileSync(lock, "");
    const names = readdirSync(folder).filter((name) => join(folder, name) !== lock);
    const rival = names.map((name) => holderOf(folder, name)).find(Boolean);
    const needless = rival ? [lock] : names.filter(isLitter).map((name) => join(folder, name));
    for (const file of needless) rmSync(file, { force: true });
    return rival;
  } catch (error) {
    throw fileError("write to", folder, error);
  }
}

function holderOf(folder: string, name: string): string | undefined {
  const [, machine, pid, birth] = LOCK.exec(name) ?? [];
  if (machine === undefined) return undefined;
  if (machine === machineId()) {
    return birthOf(Number(pid)) === birth ? `another run (process ${pid})` : undefined;
  }
  const touched = statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (Date.now() - touched > LAPSE_S * 1000) return undefined;
  return `a run on another machine, or was within the last ${LAPSE_S} s`;
}

/** In a folder that nobody holds: what a killed run left. */
function isLitter(name: string): boolean {
  const draft = draftOf(name);
  if (draft === undefined) return LOCK.test(name);
  return Object.values<string>(RUN_FILES).includes(draft.of) && birthOf(draft.pid) === undefined;
}
