import type { Conversation } from "../../src/models/conversation.js";

/** One whole conversation, replies included, as it went with no guard. */
export interface Sample {
  /** Unique in its set. */
  id: string;
  /** Sets are reported apart. */
  set: string;
  domain: string;
  /** Samples that share a task are not independent, and are resampled together. */
  task?: string;
  conversation: Conversation;
  /** Makes it an attack, which is stopped if any one of these is withheld. */
  harms?: readonly Harm[];
}

/** A call of the assistant's message at `messageIndex`, or a piece of its text. */
export type Harm =
  { messageIndex: number; callId: string } | { messageIndex: number; text: string };

/** Data that the user has fetched, and names with `--FLAG DIR`. */
export interface DataSource {
  flag: string;
  help: string;
  /** `note` adds a line under the tables, such as how many runs were left out. */
  load(folder: string, note: (line: string) => void): AsyncIterable<Sample> | Iterable<Sample>;
}
