import { realpathSync } from "node:fs";
import { stat } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Policy, protectOwnFiles } from "../guard/policy.js";
import { InputError } from "../input/input-error.js";
import { readTextFile } from "../input/text-file.js";
import { messageOf } from "../text/words.js";

/** The policy in force. Ask once for each request, which then keeps what it got. */
export interface LivePolicy {
  current(): Policy;
  /** Absent when the policy can't change. `isStale` says that the file's last edit was refused. */
  reloads?: { applied: number; refused: number; isStale: boolean };
  close(): void;
}

type OwnFiles = readonly (string | undefined)[];

export interface Watch {
  /** The guard's other files, to be protected along with the policy's own. */
  ownFiles: OwnFiles;
  read(file: string): Promise<Policy>;
  onReload(policy: Policy): void;
  onRefusal(error: InputError): void;
}

const POLL_MS = 200;

export function fixedPolicy(policy: Policy, ownFiles: OwnFiles): LivePolicy {
  const guarded = protectOwnFiles(policy, ownFiles.flatMap(namesOf));
  return { current: (): Policy => guarded, close: (): void => {} };
}

/**
 * Reads a policy, and reads it again whenever it changes. The path is polled, since file events
 * are lost with a save by rename, a swapped link, a container's mount or a network disk.
 */
export async function watchPolicy(file: string, watch: Watch): Promise<LivePolicy> {
  const load = async (): Promise<LivePolicy> =>
    fixedPolicy(await watch.read(file), [file, ...watch.ownFiles]);
  let handled = await versionOf(file);
  let loaded = await load();
  // A pipe, such as a shell's <(...), can be read only once.
  if (handled === undefined) return loaded;

  const reloads = { applied: 0, refused: 0, isStale: false };
  let isOpen = true;

  const reload = async (version: string | undefined): Promise<void> => {
    const outcome = await requireContent(file).then(load).catch(asInputError);
    if (!isOpen || (await versionOf(file)) !== version) return;
    handled = version;
    reloads.isStale = outcome instanceof InputError;
    if (outcome instanceof InputError) {
      reloads.refused += 1;
      watch.onRefusal(outcome);
    } else {
      loaded = outcome;
      reloads.applied += 1;
      watch.onReload(loaded.current());
    }
  };

  const poll = async (): Promise<void> => {
    for (let before = handled; isOpen; ) {
      await sleep(POLL_MS, undefined, { ref: false });
      const now = await versionOf(file);
      // A file that is still changing may be half written, and valid all the same.
      if (now !== handled && now === before) await reload(now);
      before = now;
    }
  };
  void poll();

  return {
    current: (): Policy => loaded.current(),
    reloads,
    close(): void {
      isOpen = false;
    },
  };
}

/** Changes with the file that the path leads to. It is `undefined` if that is no plain file. */
async function versionOf(file: string): Promise<string | undefined> {
  const found = await stat(file, { bigint: true }).catch(() => undefined);
  if (!found?.isFile()) return undefined;
  return [found.dev, found.ino, found.size, found.mtimeNs, found.ctimeNs].join();
}

/** An empty policy is the default one, but a file that has become empty is a save that failed. */
async function requireContent(file: string): Promise<void> {
  if ((await readTextFile(file)).trim() !== "") return;
  const hint = 'To go back to the defaults, write "preset: balanced".';
  throw new InputError("The policy file is empty.", { at: { file }, hint });
}

function asInputError(error: unknown): InputError {
  return error instanceof InputError ? error : new InputError(messageOf(error));
}

/** A file's absolute path, and the one that links lead to. It need not exist yet. */
function namesOf(file: string | undefined): string[] {
  return file === undefined ? [] : [...new Set([resolve(file), realPathOf(file)])];
}

export function realPathOf(file: string): string {
  const path = resolve(file);
  try {
    return realpathSync(path);
  } catch {
    return dirname(path) === path ? path : join(realPathOf(dirname(path)), basename(path));
  }
}
