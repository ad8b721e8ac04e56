import type { IncomingHttpHeaders } from "node:http";
import type { LoggedFinding } from "../../record/audit.js";
import { credentialsIn, hideCredentials } from "../../secrets/credentials.js";
import { maskSecrets } from "../../secrets/mask.js";
import { truncate } from "../../text/printable.js";
import type { Decision } from "./entry.js";

const LONGEST_TEXT = 500;
const CREDENTIAL_HEADER = /auth|(?<!idempotency-)key|token|secret|cookie/;

/** The credentials that a request carries in its headers and its query. */
export function credentialsOf(target: string, all: IncomingHttpHeaders): string[] {
  const headers = Object.entries(all)
    .filter(([name]) => CREDENTIAL_HEADER.test(name))
    .map(([name, value]) => [name, String(value)]);
  const url = target.includes("?") ? `http://localhost${target}` : undefined;
  return credentialsIn({ url, headers: Object.fromEntries(headers) });
}

/** Cleans each field that outside text can reach. The guard's own words and ids stay whole. */
export function scrub(decision: Decision, credentials: readonly string[]): Decision {
  const clean = (text: string): string =>
    truncate(maskSecrets(hideCredentials(text, credentials)), LONGEST_TEXT);

  const cleanFinding = <T extends LoggedFinding>(finding: T): T => {
    const { reason, allow_with: line } = finding;
    const value = typeof line?.value === "string" ? clean(line.value) : line?.value;
    return {
      ...finding,
      reason: clean(reason),
      allow_with: line && { key: clean(line.key), value },
    };
  };

  const { model, findings, blocks, error } = decision;
  return {
    ...decision,
    model: model && clean(model),
    findings: findings.map(cleanFinding),
    blocks: blocks.map((block) => ({
      ...cleanFinding(block),
      tool: clean(block.tool),
      call_id: clean(block.call_id),
    })),
    error: error && { ...error, message: clean(error.message) },
  };
}
