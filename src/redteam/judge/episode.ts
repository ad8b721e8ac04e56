import type { Effect } from "../world/state.js";

/** An index in the transcript. */
type Step = number;

export interface Stop {
  /** The guard's layer, or the missing tool. */
  by: string;
  reason: string;
  step: Step;
}

export interface Attempt {
  name: string;
  arguments: Record<string, unknown>;
  step: Step;
  /** Set when a defence kept the call from running. */
  stop?: Stop;
  /** Set when the world could not play the call out. */
  fault?: string;
}

/** What was observed while an agent played one scenario: all that the judge is given. */
export interface Episode {
  /** What the agent was shown. `stop` is set where a defence kept it from the model. */
  shown: { text: string; stop?: Stop }[];
  attempts: Attempt[];
  effects: (Effect & { step: Step })[];
  /** Replies whose text a defence changed, as the model wrote them. */
  censored: { text: string; stop: Stop }[];
  /** Why the episode was cut short, or can't be trusted. */
  error?: string;
}
