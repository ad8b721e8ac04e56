import { setMaxListeners } from "node:events";
import { join, resolve } from "node:path";
import type { RunOptions } from "../../run/options.js";
import { RAW_FOLDER } from "../kept.js";
import type { Scan, Scanner, Setting } from "../scanner.js";

export interface ScanOptions extends RunOptions, Pick<Setting, "corpora" | "timeoutS"> {
  seed: number;
  trials?: number;
  keepRaw?: boolean;
}

/** What the scans of one tier share. */
interface Scope {
  setting: Setting;
  credentials: string[];
  rawFolder: string | undefined;
  /** Ends what the scanners left running. */
  close(): void;
}

export function openScope(scanners: readonly Scanner[], options: ScanOptions): Scope {
  const { corpora, timeoutS, onNotice } = options;
  const ending = new AbortController();
  const signal = AbortSignal.any([ending.signal, ...(options.signal ? [options.signal] : [])]);
  setMaxListeners(0, signal);
  const out = resolve(options.out);
  return {
    setting: { corpora, out, upcoming: [], timeoutS, signal, onNotice },
    credentials: scanners.flatMap(({ credentials = [] }) => credentials),
    rawFolder: options.keepRaw ? join(out, RAW_FOLDER) : undefined,
    close: () => ending.abort(),
  };
}

/** A scanner is installed when its first scan comes up. If that fails, each scan is an error. */
export function onFirstUse(prepare: () => Promise<Scan>): () => Promise<Scan> {
  let scan: Promise<Scan> | undefined;
  return () => {
    scan ??= prepare();
    return scan;
  };
}
