import type { Action } from "./action.js";
import type { Intent } from "./intent.js";
import type { Source } from "./sources.js";
import type { Passage } from "./trace.js";
import type { Value } from "./values.js";

export type Rule = "planted" | "unrequested" | "redirected" | "private-data" | "untrusted";

/** One action, and all that bears on it. */
export interface Case {
  tool: string;
  action: Action;
  intent: Intent;
  sources: readonly Source[];
}

/** A value that the user never gave, at one place where it appeared. */
export interface Sighting extends Case {
  value: Value;
  passage: Passage;
  /** Some result also has it as a field's whole value. */
  isOnRecord: boolean;
}

export interface Verdict {
  rule: Rule;
  source: Source;
}
