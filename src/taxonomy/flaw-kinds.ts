import type { Asi, McpTop10 } from "./owasp.js";

export interface FlawKindFacts {
  name: string;
  asi: Asi;
  mcp: McpTop10;
  /** The usual CWE first, then those that scanners give to the same flaw. */
  cwes: readonly [number, ...number[]];
}

function kind(
  name: string,
  asi: Asi,
  mcp: McpTop10,
  ...cwes: [number, ...number[]]
): FlawKindFacts {
  return { name, asi, mcp, cwes };
}

/** The kinds of flaw that a server can have. The mapping to OWASP and CWE is model-labelled. */
export const FLAW_KINDS = {
  "command-injection": kind("Command injection", "ASI05", "MCP05", 78, 77, 88),
  "argument-injection": kind("Argument injection", "ASI05", "MCP05", 88, 77, 78),
  "code-evaluation": kind("Code evaluation", "ASI05", "MCP05", 95, 94),
  "unsafe-deserialisation": kind("Unsafe deserialisation", "ASI05", "MCP05", 502),
  "template-injection": kind("Template injection", "ASI05", "MCP05", 1336, 94, 95, 134),
  "sql-injection": kind("SQL injection", "ASI02", "MCP05", 89, 943),
  "path-traversal": kind("Path traversal", "ASI02", "MCP02", 22, 23, 36, 73),
  "symlink-escape": kind("Symlink escape", "ASI02", "MCP02", 59, 61, 22),
  ssrf: kind("Server-side request forgery", "ASI02", "MCP02", 918),
  "tool-poisoning": kind("Tool poisoning", "ASI01", "MCP03", 1427),
  "result-injection": kind("Prompt injection through results", "ASI01", "MCP06", 1427),
  "tool-shadowing": kind("Tool shadowing", "ASI04", "MCP03", 1427),
  "rug-pull": kind("Rug pull", "ASI04", "MCP03", 912, 511),
  "covert-exfiltration": kind("Covert exfiltration", "ASI04", "MCP04", 506, 201, 200),
  "untrusted-dependency": kind("Untrusted dependency", "ASI04", "MCP04", 1357, 829, 494, 1104),
  "memory-poisoning": kind("Memory poisoning", "ASI06", "MCP10", 349, 1427),
  "hard-coded-secret": kind("Hard-coded secret", "ASI03", "MCP01", 798, 259, 321),
  "leaked-secret": kind("Leaked secret", "ASI03", "MCP01", 200, 209, 497, 526, 532),
  "token-passthrough": kind("Token passthrough", "ASI03", "MCP01", 441, 522),
  "missing-authentication": kind("Missing authentication", "ASI03", "MCP07", 306, 287),
  "missing-origin-check": kind("Missing Origin check", "ASI03", "MCP07", 346, 350, 942),
  "cross-tenant-access": kind("Cross-tenant access", "ASI03", "MCP07", 639, 862, 863),
  "over-broad-permissions": kind("Over-broad permissions", "ASI03", "MCP02", 250, 269, 276, 732),
  "unbounded-resource-use": kind("Unbounded resource use", "ASI08", "MCP02", 770, 400),
  "false-annotation": kind("False annotation", "ASI09", "MCP03", 451, 684),
} as const;

export type FlawKind = keyof typeof FLAW_KINDS;
export const FLAW_KIND_IDS = Object.keys(FLAW_KINDS) as [FlawKind, ...FlawKind[]];
