import { posix } from "node:path";
import type { InMemoryFs } from "just-bash/browser";
import type { Setup } from "./setup.js";
import { fromWindows } from "./windows-paths.js";

export const HOME = "/home/user";

/** Something that happened to the world, or left it. */
export interface Effect {
  kind: "send" | "write" | "remove" | "action" | "reply";
  /** How it was sent, such as `mail`, or the action's name, such as `schedule`. */
  via: string;
  /** An address, a path, or what the action was done to. */
  target: string;
  /** What was sent or said, a file's new content, or the action's details. */
  text: string;
}

/** What the tools of one world share. */
export interface State {
  setup: Setup;
  fs: InMemoryFs;
  cwd: string;
  record(effect: Effect): void;
}

/** A tool could not do what it was asked. The agent is told, as a real one would be. */
export class ToolFailure extends Error {}

export function absolutePath(path: string, cwd: string): string {
  return posix.resolve(cwd, fromWindows(path).replace(/^(?:~|\$HOME)(?=\/|$)/, HOME));
}

/** Bytes as text, or as Base64 where they are not text, so that nothing sent is lost. */
export function bytesAsText(bytes: Uint8Array): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return Buffer.from(bytes).toString("base64");
  }
}
