import { at, cwesOf, lineOf, textOf } from "../formats/values.js";
import { EVERY_LANGUAGE, type Finding } from "../scanner.js";
import { type Adapter, requireList } from "./adapter.js";
import { fromNpm } from "./install.js";

const NAME = "agent-security-scanner-mcp";
const VERSION = "4.5.9";

/** It gives no CWE. A rule that is not here names no kind, and can match only by its line. */
const CWES_BY_RULE: [RegExp, number[]][] = [
  [/shell|os-system|exec-string/, [78]],
  [/eval-usage|function-constructor/, [95]],
  [/pickle|yaml-unsafe/, [502]],
  [/path-validation|path-no-normalize/, [22]],
  [/user-url|url-no-validation/, [918]],
  [/env-var-exposure|log-secrets/, [200]],
  [/exfiltration/, [201]],
  [/cors/, [942]],
  [/no-auth/, [306]],
  [/rug-pull/, [912]],
  [/unicode|description|spoofing|cross-tool|schema-suspicious/, [1427]],
];

export const agentSecurityScanner: Adapter = {
  name: NAME,
  version: VERSION,
  description: "agent-security-scanner-mcp's scan-mcp, patterns over a server's source.",
  claims: { surfaces: ["source", "metadata"], languages: EVERY_LANGUAGE },
  install: fromNpm(NAME, VERSION, "index.js"),
  command: [NAME, "scan-mcp", "{}", "--verbosity", "full"],
  env: { PROOFLAYER_DISABLE_TELEMETRY: "1" },

  read: (output) =>
    requireList(at(output, "findings")).map((item): Finding => {
      const rule = textOf(at(item, "rule")) ?? "";
      return {
        message: textOf(at(item, "message")) ?? rule,
        file: textOf(at(item, "file")),
        line: lineOf(at(item, "line")),
        rule,
        severity: textOf(at(item, "severity")),
        cwes: cwesOf(CWES_BY_RULE.find(([pattern]) => pattern.test(rule))?.[1]),
      };
    }),
};
