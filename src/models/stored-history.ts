import type { Json } from "./wire.js";

/** For an API whose server may keep the history, and with it a call that the client never saw. */
export interface StoredHistory {
  /** The name of the history that a request goes on from. */
  keyBefore(request: Json): string | undefined;
  /** The name under which a later request could go on from this reply. */
  keyAfter(request: Json, reply: Json): string | undefined;
  resumption(reply: Json, blocked: ReadonlySet<number>, denial: string): Resumption;
  /** The request as the server needs it, which is the same object if it needs no change. */
  resume(request: Json, resumption?: Resumption): Json;
}

/** What the server expects of the next request, and the client does not know. */
export interface Resumption {
  /** The id of the server's last reply. */
  id: unknown;
  /** The results of the calls that were blocked. */
  answers: Json[];
}
