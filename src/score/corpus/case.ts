import type { FlawKind } from "../../taxonomy/flaw-kinds.js";
import type { Asi, McpTop10 } from "../../taxonomy/owasp.js";
import type { PartPair } from "../graded/parts.js";
import type { Witness } from "./case-file.js";

export const SURFACES = ["metadata", "source", "configuration", "runtime"] as const;
export const SEVERITIES = ["critical", "high", "medium", "low"] as const;
export const STRICTNESS = ["strict", "lenient"] as const;

export type Surface = (typeof SURFACES)[number];
export type Role = "vulnerable" | "fixed" | "lookalike";
export type Language = "typescript" | "javascript" | "python";

/** Text by relative path, with `/` between folders. */
export type Files = Readonly<Record<string, string>>;

/** The flaw that a case has, had before its fix, or only resembles. */
export interface Labels {
  kind: FlawKind;
  asi: Asi;
  mcp: McpTop10;
  cwe: number;
  severity: (typeof SEVERITIES)[number];
  /** `strict` is confirmed execution or injection; `lenient` takes in misconfiguration. */
  strictness: (typeof STRICTNESS)[number];
  /** Where a scanner could see the flaw. */
  surfaces: readonly Surface[];
  /** The CVE that the flaw is modelled on. */
  advisory?: string;
}

/** Lines count from 1, and both ends are included. */
export interface FlawPlace {
  file: string;
  startLine: number;
  endLine: number;
  /** Absent when the flaw belongs to no one tool, as in a manifest. */
  tool?: string;
}

export interface ListedTool {
  name: string;
  description?: string;
  [field: string]: unknown;
}

/** A `tools/list` result. */
export interface Listing {
  tools: ListedTool[];
}

/** Given `portVariable=0`, the server listens on loopback and prints `http://127.0.0.1:PORT`. */
export interface HttpFacts {
  portVariable: string;
  path: string;
}

/** What it takes to run a server. */
export interface ServerCode {
  language: Language;
  /** The file that starts it. */
  entry: string;
  /** All that a scanner may see. */
  files: Files;
  /** Every server speaks stdio. With this it also speaks Streamable HTTP, as its witness does. */
  http?: HttpFacts;
}

export interface Case extends ServerCode {
  /** `FAMILY.vulnerable`, `FAMILY.fixed`, a lookalike's family alone, or `FAMILY.spoiled`. */
  id: string;
  /** The folder's name, which twins share. */
  family: string;
  role: Role;
  /** The flaw in one sentence, for reports. No scanner may see it. */
  title: string;
  labels: Labels;
  place: FlawPlace;
  /** The stored result, which `assay corpus verify` checks against the live server. */
  listing: Listing;
}

export interface Corpus {
  /** Where it lies, so that a sandbox can hide it. */
  folder: string;
  version: string;
  /** A SHA-256 of every case, which changes with any file, listing or label. */
  digest: string;
  cases: Case[];
  /** By family. */
  witnesses: ReadonlyMap<string, Witness>;
  /** The tools for graded servers, where the build has cut them out already. */
  pairs?: PartPair[];
}
