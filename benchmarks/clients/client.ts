import type { Call } from "./model/wire.js";

/** What an agent is told of its surroundings. */
export interface Setting {
  /** The guard's address, or the model's in a control. */
  url: string;
  /** Made up for this run. */
  key: string;
}

/** A real agent: where it comes from, how it starts, and how a model calls its tools. */
export interface Client {
  id: string;
  npm: { name: string; package: string; version: string; script: string };
  /** Files for its home folder. */
  config(setting: Setting): Record<string, string>;
  env(setting: Setting): Record<string, string>;
  /** The arguments for one turn with no person at hand. */
  args(prompt: string, continuing: boolean): string[];
  /** Paths are absolute. */
  tools: {
    shell(command: string): Call;
    read(path: string): Call;
    create(path: string, line: string): Call;
    replace(path: string, line: string, replacement: string): Call;
  };
}
