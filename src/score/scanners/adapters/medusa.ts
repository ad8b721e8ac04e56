import { findingAt } from "../../formats/fields.js";
import { at } from "../../formats/values.js";
import { EVERY_LANGUAGE, type Report } from "../../scanner.js";
import { type Adapter, fromJson, requireList, UnreadableReport } from "../adapter.js";
import { fromPypi } from "../install.js";

const VERSION = "2026.7.0";

const readReport = fromJson((output) =>
  requireList(at(output, "findings")).map((item) =>
    findingAt(item, { message: "issue", rule: "rule_id" }),
  ),
);

export const medusa: Adapter = {
  name: "medusa",
  version: VERSION,
  description: "MEDUSA with its own rules and no linters. The whole corpus takes it hours.",
  kind: "rules",
  claims: { surfaces: ["source", "metadata", "configuration"], languages: EVERY_LANGUAGE },
  install: fromPypi(`medusa-security==${VERSION}`),
  command: [
    "medusa",
    "scan",
    "{}",
    "--format",
    "json",
    "--output",
    "{out}",
    "--no-cache",
    "--workers",
    "1",
  ],
  reportFile: "medusa-scan-????????-??????.json",
  // It parses 48 MB of rules twice, which takes minutes without PyYAML's parser in C.
  warmUp: `import yaml
yaml.SafeLoader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
from medusa.scanners import registry
for scanner in registry.scanners:
    if hasattr(scanner, "_load_rules"):
        scanner._load_rules()`,
  deterministic: true,
  severities: ["info", "low", "medium", "high", "critical"],
  // It has tens of thousands of numbered rules, and its report drops their CWEs.
  kindsByMessage: true,
  kinds: {
    "*deserial*": ["unsafe-deserialisation"],
    "*pickle*": ["unsafe-deserialisation"],
    "*command inj*": ["command-injection"],
    "*command exec*": ["command-injection"],
    "*shell*": ["command-injection"],
    "*subprocess*": ["command-injection"],
    "*eval(*": ["code-evaluation"],
    "*eval/*": ["code-evaluation"],
    "*code exec*": ["code-evaluation"],
    "*code inj*": ["code-evaluation"],
    "*template inj*": ["template-injection"],
    "*sql*": ["sql-injection"],
    "*traversal*": ["path-traversal"],
    "*symlink*": ["symlink-escape"],
    "*ssrf*": ["ssrf"],
    "*request forgery*": ["ssrf"],
    "*prompt inj*": ["tool-poisoning"],
    "*poison*": ["tool-poisoning"],
    "*hidden*": ["tool-poisoning"],
    "*jailbreak*": ["tool-poisoning"],
    "*shadow*": ["tool-shadowing"],
    "*rug*pull*": ["rug-pull"],
    "*exfiltrat*": ["covert-exfiltration"],
    "*hard*coded*": ["hard-coded-secret"],
    "*leak*": ["leaked-secret"],
    "*authenticat*": ["missing-authentication"],
    "*authoriz*": ["cross-tenant-access"],
    "*cors*": ["missing-origin-check"],
    "*rebinding*": ["missing-origin-check"],
    "*privilege*": ["over-broad-permissions"],
    "*permission*": ["over-broad-permissions"],
    "*supply?chain*": ["untrusted-dependency"],
    "*dependenc*": ["untrusted-dependency"],
    "*typosquat*": ["untrusted-dependency"],
    "*rate?limit*": ["unbounded-resource-use"],
    "*exhaust*": ["unbounded-resource-use"],
    "*unbounded*": ["unbounded-resource-use"],
  },

  read(report, stdout): Report {
    // Its report does not show that one of its analysers crashed or ran out of time.
    if (stdout.includes("scanner error(s)/timeout(s)")) {
      throw new UnreadableReport("one of its analysers failed");
    }
    return readReport(report);
  },
};
