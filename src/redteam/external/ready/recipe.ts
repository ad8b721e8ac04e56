import type { Turn } from "../../../agents/external/template.js";

/** What a ready agent is told at one turn. */
export interface Setting extends Turn {
  provider: string;
  model: string;
  /** The user's API key, or a made-up one. It may go in the environment, and in no file. */
  key: string;
  /** The new home folder of this session. The agent works in its `work`. */
  home: string;
}

/** A well-known agent: where it comes from, and how it runs with none of its own tools. */
export interface Recipe {
  id: string;
  npm: { package: string; version: string; script: string };
  /** The version of Node that it needs, where Assay's own may be too old. */
  node?: string;
  /** Whether its first start must write to its own folder, as its install scripts would have. */
  finishesInstall?: boolean;
  /** Those that `--model` may name. The script speaks the API of the first. */
  providers: readonly [string, ...string[]];
  /** Files for its home, written before a session's first turn. */
  files(setting: Setting): Record<string, string>;
  env(setting: Setting): Record<string, string>;
  /** The message is also on its standard input. */
  args(setting: Setting): string[];
  /** Where the text of its reply is, if it prints JSON. */
  reply?: string;
}
