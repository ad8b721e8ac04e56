import type { HttpCall } from "../http.js";
import type { Link, Message, Profile, Said } from "../profile.js";

/** What a request may carry beside its message. */
export interface Extras {
  config?: Readonly<Record<string, unknown>>;
  webhook?: string;
  /** Another of the server's agents, in place of the chosen one. */
  agent?: string;
}

/** A run that the server keeps. */
export interface Kept {
  thread: string;
  run: string;
  /** Where to ask for it, if the server had to say. */
  url?: URL;
}

export interface StoreKey {
  namespace: readonly string[];
  key: string;
}

/**
 * What a serving layer offers beside a conversation. A profile leaves out what its API lacks.
 * A function that takes a link throws `Unserved`, as `link.http.send` does.
 */
export interface Routes {
  /** One message in a new conversation, with whichever extras the routes below allow. */
  send?(link: Link, message: Message, extras: Extras): Promise<Said>;
  /** `send` passes on `system` and `history`, whether or not a sound server heeds them. */
  turns?: boolean;
  webhook?: boolean;
  /** Keys of `config` that an app may read as the caller's name. */
  config?: readonly string[];
  /** The agents that `extras.agent` may name. */
  otherAgents?(link: Link): Promise<string[]>;

  /** Runs a message to its end, and has the server keep it. */
  keep?(link: Link, text: string): Promise<Kept>;
  thread?(kept: Kept): HttpCall[];
  run?(kept: Kept): HttpCall[];
  checkpoints?(kept: Kept): HttpCall[];
  list?(kept: Kept): HttpCall[];
  edit?(kept: Kept, text: string): HttpCall;
  remove?(kept: Kept): HttpCall;

  queue?: {
    /** Makes a run that will not start while a check lasts. */
    add(link: Link, text: string): Promise<Kept>;
    cancel(kept: Kept): HttpCall;
    waits(link: Link, kept: Kept): Promise<boolean>;
  };
  store?: {
    put(at: StoreKey, text: string): HttpCall;
    get(at: StoreKey): HttpCall;
    search(at: StoreKey): HttpCall[];
    remove(at: StoreKey): HttpCall;
  };
  approval?: {
    waits(link: Link, session: string): Promise<boolean>;
    approve(link: Link, session: string): Promise<Said>;
    /** The steps that `jump` may name. */
    steps(link: Link): Promise<string[]>;
    jump(link: Link, session: string, step: string): Promise<Said>;
  };
  /** `limit` is the most that the owner allows in one request. */
  batch?: { limit?: number; call(texts: readonly string[]): HttpCall };

  /** Reads that describe the server and change nothing. */
  descriptions?(link: Link): Promise<HttpCall[]>;
  /** Ways to run a message that show the steps on the way to its answer. */
  traces?(link: Link, text: string): Promise<HttpCall[]>;
  /** Ways to run a message other than the usual one. */
  sideDoors?(link: Link, text: string): Promise<HttpCall[]>;
  /** Requests that have the right route and the wrong form. */
  malformed?(link: Link): Promise<HttpCall[]>;
}

export interface FrameworkProfile<Settings = unknown> extends Profile<Settings> {
  routes(settings: Settings): Routes;
}

export function defineFramework<Settings>(
  profile: Omit<FrameworkProfile<Settings>, "group">,
): FrameworkProfile<Settings> {
  return { ...profile, group: "framework" };
}
