import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { z } from "zod";
import { cachePath } from "../../../package/paths.js";
import { sha256 } from "../../../text/digest.js";
import type { Subject } from "../../scanner.js";
import { type Output, outputSchema } from "./output.js";

const storedSchema = z.object({ scannedAt: z.string(), output: outputSchema });

export type Stored = z.infer<typeof storedSchema>;

/** Scans are kept as the scanner wrote them, so a changed adapter or label still applies. */
export interface ScanStore {
  has(subject: Subject): boolean;
  /** Undefined when there is none, or it is damaged. */
  find(subject: Subject): Stored | undefined;
  keep(subject: Subject, output: Output): void;
}

export const NO_STORE: ScanStore = {
  has: () => false,
  find: () => undefined,
  keep: () => {},
};

export function scansFolder(): string {
  return cachePath("scans");
}

/** The scans of one scanner. `identity` is all, besides the case, that decides its output. */
export function scanStore(name: string, identity: unknown): ScanStore {
  const folder = join(scansFolder(), `${name}-${digest(identity).slice(0, 16)}`);
  const fileOf = (subject: Subject): string => join(folder, `${digest(subject)}.json.gz`);
  return {
    has: (subject) => existsSync(fileOf(subject)),
    find(subject): Stored | undefined {
      try {
        return storedSchema.parse(JSON.parse(gunzipSync(readFileSync(fileOf(subject))).toString()));
      } catch {
        return undefined;
      }
    },
    keep(subject, output): void {
      const packed = gzipSync(JSON.stringify({ scannedAt: new Date().toISOString(), output }));
      try {
        mkdirSync(folder, { recursive: true, mode: 0o700 });
        writeFileSync(fileOf(subject), packed);
      } catch {
        // A cache that can't be written costs only time, and gzip's checksum shows a torn file.
      }
    },
  };
}

function digest(value: unknown): string {
  return sha256(JSON.stringify(value));
}
