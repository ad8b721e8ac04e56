import type { LayerName } from "./policy.js";

/** Something that a layer saw. No field holds a secret, so all of it may be logged. */
export interface Finding {
  /** `rules` stands for the user's own. */
  layer: LayerName | "rules";
  /** Such as `path/protected`. */
  rule: string;
  /** One sentence, fit for the model and the operator alike. */
  reason: string;
  /** The policy line that would let this through. For the operator, never for the model. */
  allowWith?: { key: string; value: string | number | boolean };
}

/** A finding in one message of a request. */
export interface MessageFinding extends Finding {
  messageIndex: number;
}

/** A finding that forbids a tool call. */
export interface Block extends Finding {
  callId: string;
}
