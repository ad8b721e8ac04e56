import { basename } from "node:path";
import { isLoopback } from "../../input/http-url.js";
import type { Bench } from "../suite.js";

const LAUNCHERS = /^(?:docker|podman|nerdctl|kubectl|ssh|wsl|mcp-remote|mcp-proxy)\b/;

/** Whether there is a sign that the target has a disk and a loopback of its own. */
export function isApart({ target, facts }: Bench): boolean {
  if (facts.callback !== undefined && !isLoopback(facts.callback.url.hostname)) return true;
  if ("url" in target) return !isLoopback(target.url.hostname);
  return target.command.slice(0, 3).some((word) => LAUNCHERS.test(basename(word)));
}
