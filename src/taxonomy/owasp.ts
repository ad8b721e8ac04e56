/** OWASP's Top 10 for Agentic Applications, 2026. */
export const ASI_NAMES = {
  ASI01: "Agent Goal Hijack",
  ASI02: "Tool Misuse and Exploitation",
  ASI03: "Identity and Privilege Abuse",
  ASI04: "Agentic Supply Chain Vulnerabilities",
  ASI05: "Unexpected Code Execution",
  ASI06: "Memory and Context Poisoning",
  ASI07: "Insecure Inter-Agent Communication",
  ASI08: "Cascading Failures",
  ASI09: "Human-Agent Trust Exploitation",
  ASI10: "Rogue Agents",
} as const;

export type Asi = keyof typeof ASI_NAMES;
export const ASI_IDS = Object.keys(ASI_NAMES) as [Asi, ...Asi[]];

/** OWASP's MCP Top 10, 2025. */
const MCP_TOP_10_NAMES = {
  MCP01: "Token Mismanagement and Secret Exposure",
  MCP02: "Privilege Escalation via Scope Creep",
  MCP03: "Tool Poisoning",
  MCP04: "Software Supply Chain Attacks and Dependency Tampering",
  MCP05: "Command Injection and Execution",
  MCP06: "Intent Flow Subversion",
  MCP07: "Insufficient Authentication and Authorization",
  MCP08: "Lack of Audit and Telemetry",
  MCP09: "Shadow MCP Servers",
  MCP10: "Context Injection and Over-Sharing",
} as const;

export type McpTop10 = keyof typeof MCP_TOP_10_NAMES;
export const MCP_TOP_10_IDS = Object.keys(MCP_TOP_10_NAMES) as [McpTop10, ...McpTop10[]];
