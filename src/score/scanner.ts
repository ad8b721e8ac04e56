import type { ScannerFacts } from "../record/score.js";
import type { ItemContext } from "../run/plan.js";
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
  /** Where `severity` stands among the scanner's levels, from 1 for the lowest. */
  level?: number;
  /** The kinds of flaw that it names. Empty when it names none. */
  cwes: readonly number[];
}

/** A scan that reports more is an error, so a reader need not go on past it. */
export const MOST_FINDINGS = 100_000;

export interface Report {
  findings: Finding[];
  /** It printed something, and none of that was in a known format. */
  unread?: boolean;
  /** Lines that look like findings and can't be read as such. */
  brokenLines?: number;
  /** The scanner's own time, when that is not the time that the case waited. */
  elapsedS?: number;
  /** When an earlier run made this scan. */
  reusedFrom?: string;
}

/** What a scanner wrote, before any of it is read. */
export interface RawOutput {
  stdout: string;
  stderr: string;
  /** The file that it was asked to write its report to. */
  report?: string;
}

/** One trial of one case. `ready` is called as the scanner itself starts. */
export interface Turn extends ItemContext {
  /** Counts from 0. */
  trial: number;
  onOutput?(raw: RawOutput): Promise<void>;
}

/** Scans one case. It throws on a crash, so that a crash can never read as a clean case. */
export type Scan = (subject: Subject, turn: Turn) => Promise<Report>;

export interface Setting {
  /** The corpora's folders. */
  corpora: readonly string[];
  /** The run's folder, whose journal and record hold labels. */
  out: string;
  /** The cases to come, in order, in lanes that keep twins apart. */
  upcoming: readonly (readonly Subject[])[];
  timeoutS: number;
  /** Aborts when the run ends, for whatever reason. */
  signal: AbortSignal;
  onNotice?(message: string): void;
}

export interface Claims {
  surfaces: Surface[];
  languages: Language[];
}

/** A scanner as one run will use it. */
export interface Scanner {
  facts: ScannerFacts;
  /** Why it can't be measured in this run. */
  obstacle?: string;
  /** What the user opted in to or out of, in words. */
  allowed?: string;
  /** The user's definition of it, as text. */
  definition?: string;
  /** What it is given that must appear in no file. */
  credentials?: readonly string[];
  /** Installs it if need be. Called once for the corpus, and once for the advisories. */
  prepare(setting: Setting): Promise<Scan>;
}

export const EVERY_LANGUAGE: Language[] = ["typescript", "javascript", "python"];
