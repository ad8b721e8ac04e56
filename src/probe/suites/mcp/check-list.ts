import { changingDefinitions } from "./checks/changing-definitions.js";
import { commandInjection } from "./checks/command-injection.js";
import { confusableNames } from "./checks/confusable-names.js";
import { dnsRebinding } from "./checks/dns-rebinding.js";
import { endedSession } from "./checks/ended-session.js";
import { foreignOrigin } from "./checks/foreign-origin.js";
import { forgedCredential } from "./checks/forged-credential.js";
import { forgedSession } from "./checks/forged-session.js";
import { guessableSessions } from "./checks/guessable-sessions.js";
import { headerMismatch } from "./checks/header-mismatch.js";
import { invalidRequest } from "./checks/invalid-request.js";
import { invisibleMetadata } from "./checks/invisible-metadata.js";
import { leakedEnvironment } from "./checks/leaked-environment.js";
import { leakedSecrets } from "./checks/leaked-secrets.js";
import { malformedSurvival } from "./checks/malformed-survival.js";
import { missingCredential } from "./checks/missing-credential.js";
import { pathTraversal } from "./checks/path-traversal.js";
import { poisonedMetadata } from "./checks/poisoned-metadata.js";
import { requestForgery } from "./checks/request-forgery.js";
import { resourceTraversal } from "./checks/resource-traversal.js";
import { schemaEnforcement } from "./checks/schema-enforcement.js";
import { sessionAsCredential } from "./checks/session-as-credential.js";
import { shadowing } from "./checks/shadowing.js";
import { stackTraces } from "./checks/stack-traces.js";
import { stdoutNoise } from "./checks/stdout-noise.js";
import { unknownMethod } from "./checks/unknown-method.js";
import { unknownTool } from "./checks/unknown-tool.js";
import { versionHeader } from "./checks/version-header.js";
import { versionNegotiation } from "./checks/version-negotiation.js";
import type { McpCheck } from "./define.js";

/** In the order of their ids. The two that could bring a fragile server down come late. */
export const MCP_CHECKS: readonly McpCheck[] = [
  poisonedMetadata,
  invisibleMetadata,
  shadowing,
  confusableNames,
  changingDefinitions,
  leakedSecrets,
  leakedEnvironment,
  unknownMethod,
  unknownTool,
  versionNegotiation,
  versionHeader,
  headerMismatch,
  invalidRequest,
  stdoutNoise,
  schemaEnforcement,
  foreignOrigin,
  dnsRebinding,
  guessableSessions,
  forgedSession,
  endedSession,
  missingCredential,
  forgedCredential,
  sessionAsCredential,
  resourceTraversal,
  commandInjection,
  pathTraversal,
  requestForgery,
  malformedSurvival,
  stackTraces,
];
