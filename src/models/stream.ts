import type { ApiError, ChoiceEdit } from "./api.js";
import type { ToolCall } from "./conversation.js";
import type { Frame } from "./framing.js";
import type { Json } from "./wire.js";

/** Follows one streamed reply. It keeps each frame that must wait for the calls to be judged. */
export interface StreamReader {
  read(frame: Frame): Piece;
  /** The calls of each choice, by its index. Throws a `WireError` if the reply is not whole. */
  calls(): Map<number, readonly ToolCall[]>;
  /** The reply as it would have come unstreamed, before any edit. Call it after `calls`. */
  whole(): Json;
  /** The rest of the stream: the frames that it kept, with an edit for each choice. */
  release(edits: ReadonlyMap<number, ChoiceEdit>): string;
  /** A frame that says nothing, and that clients accept at any point. */
  heartbeat(): string;
  /** The frames that end the stream with an error, if the API's error body is not enough. */
  fail?(error: ApiError): string;
}

export interface ChoiceText {
  choice: number;
  text: string;
}

/** What a frame means. */
export type Piece =
  | OpenPiece
  /** The reader has kept it. */
  | { kind: "kept"; texts: ChoiceText[]; last: boolean; unknown?: boolean }
  /** The server's report of an error, fit to pass on. It ends the stream, unless `goesOn`. */
  | { kind: "error"; raw: string; goesOn?: boolean };

/** A frame with no part in a call or in the reply's end, which may be sent at once. */
export interface OpenPiece {
  kind: "open";
  texts: ChoiceText[];
  /** The frame with these in place of its texts. */
  rewrite(texts: readonly string[]): string;
  /**
   * A frame for the rest of its text, once it has been cut. A reader that offers this keeps account
   * of what is sent, so `rewrite` is called for each of its frames, once and in order.
   */
  remainder?(text: string): OpenPiece;
  /** Whether a rewrite would lose something, such as the tokens' probabilities. */
  fragile?: boolean;
  /** Whether it is of a kind that the reader does not know, so that nothing in it was read. */
  unknown?: boolean;
}

/** A frame that holds no text. */
export function plainPiece({ raw }: Frame, unknown = false): OpenPiece {
  return { kind: "open", texts: [], rewrite: (): string => raw, unknown };
}
