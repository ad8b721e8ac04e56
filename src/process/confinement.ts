import { existsSync, readdirSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import type { Confinement } from "./sandbox.js";

const SYSTEM = /^(usr|s?bin|lib.*|dev|proc|sys)$/;
const FROM_ETC = ["passwd", "group", "hosts", "alternatives", "ld.so.cache"];

/**
 * Hides all but the system's programs and the given paths. /etc goes because agents read
 * machine-wide settings from it, and /run because a socket there is a way out.
 */
export function systemOnly({ readable = [], writable }: Omit<Confinement, "hidden">): Confinement {
  const others = readdirSync("/", { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && !SYSTEM.test(entry.name))
    .map(({ name }) => `/${name}`);
  const homes = [homedir(), "/usr/local"].filter(existsSync).map((folder) => realpathSync(folder));
  return {
    hidden: [...others, ...homes.filter((folder) => folder !== "/")],
    readable: [...FROM_ETC.map((name) => `/etc/${name}`).filter(existsSync), ...readable],
    writable,
  };
}
