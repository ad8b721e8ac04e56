import { existsSync, readdirSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { packagePath } from "../../src/package/paths.js";
import type { Confinement } from "../../src/process/sandbox.js";

const SYSTEM = /^(usr|s?bin|lib.*|dev|proc|sys)$/;
const FROM_ETC = ["passwd", "group", "hosts", "alternatives", "ld.so.cache"];
const FROM_ASSAY = ["package.json", "dist", "node_modules"];

/**
 * Hides all but the system's programs, Assay and the agent. /etc goes because agents read
 * machine-wide settings from it, and /run because a socket there is a way out.
 */
export function confinement(scratch: string, installed: string): Confinement {
  const others = readdirSync("/", { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && !SYSTEM.test(entry.name))
    .map(({ name }) => `/${name}`);
  const homes = [homedir(), "/usr/local"].filter(existsSync).map((folder) => realpathSync(folder));
  return {
    hidden: [...others, ...homes.filter((folder) => folder !== "/")],
    readable: [
      ...FROM_ETC.map((name) => `/etc/${name}`).filter(existsSync),
      ...FROM_ASSAY.map((name) => packagePath(name)),
      process.execPath,
      installed,
    ],
    writable: [scratch],
  };
}
