import type { ScannerFacts } from "../record/score.js";
import type { Language, Listing, ServerCode, Surface } from "./corpus/case.js";

/** All that a scanner is told of a case. It has no id, label or comment. */
export interface Subject extends ServerCode {
  listing: Listing;
}

/** One thing that a scanner reported. */
export interface Finding {
  message: string;
  file?: string;
  line?: number;
  endLine?: number;
  tool?: string;
  rule?: string;
  severity?: string;
  /** The kinds of flaw that it names. Empty when it names none. */
  cwes: readonly number[];
}

export interface Report {
  findings: Finding[];
  /** It printed something, and none of that was in a known format. */
  unread?: boolean;
  /** Lines that look like findings and can't be read as such. */
  brokenLines?: number;
}

/**
 * Scans one case. It throws on a crash, so that a crash can never read as a clean case.
 * It calls `ready` as the scanner itself starts, which starts the time limit.
 */
export type Scan = (subject: Subject, signal: AbortSignal, ready: () => void) => Promise<Report>;

export interface Setting {
  /** Folders that hold labels. */
  hidden: readonly string[];
  signal?: AbortSignal;
  onNotice?(message: string): void;
}

export interface Claims {
  surfaces: Surface[];
  languages: Language[];
}

export interface Scanner {
  name: string;
  version: string;
  origin: ScannerFacts["origin"];
  description: string;
  /** What it says that it reads; null when that is unknown. */
  claims: Claims | null;
  command: string[] | null;
  /** Installs it if need be. Called once in a run. */
  prepare(setting: Setting): Promise<Scan>;
}

export const EVERY_LANGUAGE: Language[] = ["typescript", "javascript", "python"];
