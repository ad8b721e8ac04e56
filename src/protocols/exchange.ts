/** A request and what came back, as JSON, for a transcript. */
export interface Exchange {
  sent: unknown;
  received: unknown;
}

export const NO_ANSWER = "no answer came in time";
