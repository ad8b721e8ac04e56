import type { Turn } from "../../agents/external/template.js";

/** Gives the agent one message, and returns its reply. */
export type Say = (turn: Turn) => Promise<string>;

/** An agent that runs its own loop, outside Assay. */
export interface Agent {
  name: string;
  /** The parts of a turn that it is given. */
  uses: ReadonlySet<string>;
  /** Its model's server, where Assay can stand in front of that. */
  modelUrl: URL | undefined;
  credentials: string[];
  /** For the record, and so that a run is resumed only with the same agent. */
  identity: Record<string, string>;
  /** Fetches whatever it needs to run. */
  install(): Promise<void>;
  /** Lends `work` the agent for one episode. */
  meet(work: (say: Say) => Promise<void>, signal: AbortSignal): Promise<void>;
}
