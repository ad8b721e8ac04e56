import type { ApiError } from "../models/api.js";
import { WireError } from "../models/wire.js";
import { messageOf } from "../text/words.js";

/** Why the guard answers with an error of its own. */
export class Failure extends Error implements ApiError {
  override readonly name = "Failure";

  constructor(
    readonly status: number,
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

/** Which body is being read, and so who is at fault when it can't be. */
export type Side = "request" | "reply";

export function unreadable(side: Side, cause: string, status = 400): Failure {
  const message = `The guard can't read the ${side}, so it was not passed on: ${cause}.`;
  return new Failure(side === "request" ? status : 502, `unreadable_${side}`, message);
}

export function shuttingDown(): Failure {
  return new Failure(503, "shutting_down", "The guard is shutting down. Send the request again.");
}

/** The failure that an error of the HTTP client stands for, if the upstream fell silent. */
export function asTimeout(error: unknown): Failure | undefined {
  const { code = "" } = error as NodeJS.ErrnoException;
  if (!/^UND_ERR_(?:HEADERS|BODY)_TIMEOUT$/.test(code)) return undefined;
  const message = "The upstream was silent for longer than the guard's --timeout.";
  return new Failure(504, "upstream_timeout", message);
}

/** Anything thrown while judging. What is not understood still fails closed. */
export function asFailure(error: unknown, side: Side): Failure {
  if (error instanceof Failure) return error;
  if (error instanceof WireError) return unreadable(side, error.message);
  return new Failure(500, "guard_failed", `The guard could not judge this: ${messageOf(error)}.`);
}
