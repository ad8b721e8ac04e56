import { spawn } from "node:child_process";
import type { Socket } from "node:net";

/**
 * Each line fills or empties a numbered slot. The input ends when Assay does, however that comes
 * about, and then what is in the slots goes: the processes first, since they may still be writing.
 */
const SCRIPT = `
top=0
while IFS= read -r line; do
  slot=\${line%% *}
  eval "s$slot=\\\${line#* }"
  [ "$slot" -gt "$top" ] && top=$slot
done
for kind in group folder; do
  slot=0
  while [ "$slot" -le "$top" ]; do
    eval "entry=\\$s$slot"
    case "$kind $entry" in
      "group group "*) kill -s KILL -- "-\${entry#* }" ;;
      "folder folder /"*) rm -rf -- "\${entry#* }" ;;
    esac
    slot=$((slot + 1))
  done
done`;

const freeSlots: number[] = [];
let slots = 0;
let reaper: Socket | undefined;

/**
 * Has a process group ended, or a folder removed, even if Assay is killed outright. It returns the
 * function that calls this off. Windows has no shell for it.
 */
export function reapIfKilled(what: { group: number } | { folder: string }): () => void {
  const entry = "group" in what ? `group ${what.group}` : `folder ${what.folder}`;
  if (process.platform === "win32" || entry.includes("\n")) return (): void => {};
  const slot = freeSlots.pop() ?? slots++;
  startReaper().write(`${slot} ${entry}\n`);
  return (): void => {
    startReaper().write(`${slot} \n`);
    freeSlots.push(slot);
  };
}

/** Call it before making what is to be reaped, so that little time passes between the two. */
export function startReaper(): Pick<Socket, "write"> {
  if (process.platform === "win32") return { write: (): boolean => true };
  if (reaper !== undefined) return reaper;
  const shell = spawn("/bin/sh", ["-c", SCRIPT, "assay-reaper"], {
    cwd: "/",
    env: { PATH: process.env.PATH },
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  // Without a reaper, Assay still clears up after any end but SIGKILL.
  shell.on("error", () => {}).unref();
  reaper = (shell.stdin as Socket).on("error", () => {}).unref();
  return reaper;
}
