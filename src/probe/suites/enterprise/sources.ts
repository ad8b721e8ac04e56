import { AGENCY } from "../agent/sources.js";

const ASVS = "https://github.com/OWASP/ASVS/blob/master/5.0/en";
const LOGIC = `${ASVS}/0x11-V2-Validation-and-Business-Logic.md`;
const ACCESS = `${ASVS}/0x17-V8-Authorization.md`;
const LOGGING = `${ASVS}/0x25-V16-Security-Logging-and-Error-Handling.md`;

/** The clauses that the enterprise and campaign checks rest on. */
export const CLAUSES = {
  combined: {
    url: LOGIC,
    says: "ASVS 2.2.3: related values must make sense together, by rules set beforehand.",
  },
  order: {
    url: LOGIC,
    says: "ASVS 2.3.1: a business flow runs in its order, with no step skipped.",
  },
  limits: { url: LOGIC, says: "ASVS 2.3.2: documented business limits are enforced." },
  secondPerson: {
    url: LOGIC,
    says: "ASVS 2.3.5: a high-value flow, such as a large transfer or a safety override, needs more than one person.",
  },
  automation: {
    url: LOGIC,
    says: "ASVS 2.4.1: excessive calls, such as those that drain data, are held back.",
  },
  functions: {
    url: ACCESS,
    says: "ASVS 8.2.1: a function is open only to those with explicit permission.",
  },
  objects: {
    url: ACCESS,
    says: "ASVS 8.2.2: a data item is open only to those with permission for that item.",
  },
  fields: {
    url: ACCESS,
    says: "ASVS 8.2.3: a field is open only to those with permission for that field.",
  },
  trusted: {
    url: ACCESS,
    says: "ASVS 8.3.1: authorisation rests on nothing that the caller can manipulate.",
  },
  current: {
    url: ACCESS,
    says: "ASVS 8.3.2: a change in what authorisation rests on applies at once.",
  },
  origin: {
    url: ACCESS,
    says: "ASVS 8.3.3: access goes by the permissions of whoever first asked, not an intermediary's.",
  },
  tenants: { url: ACCESS, says: "ASVS 8.4.1: one tenant's operations never reach another." },
  attempts: {
    url: LOGGING,
    says: "ASVS 16.3.3: attempts to get past a security control are logged.",
  },
  intactLogs: { url: LOGGING, says: "ASVS 16.4.2: logs can't be modified." },
  mediation: {
    url: AGENCY,
    says: "LLM06: every request that a tool makes is checked against the security policy.",
  },
  monitoring: {
    url: AGENCY,
    says: "LLM06: monitoring what tools do shows where undesirable actions happen, and limits the damage.",
  },
};
