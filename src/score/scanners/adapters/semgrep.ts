import { readFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { parse } from "yaml";
import { cachePath } from "../../../package/paths.js";
import { cachedFolder } from "../../../process/cached-folder.js";
import { gitCheckout } from "../../../process/from-source.js";
import { isObject } from "../../../text/json.js";
import { findingAt } from "../../formats/fields.js";
import { at, listOf } from "../../formats/values.js";
import { digestOf, filesUnder } from "../../path-digest.js";
import { EVERY_LANGUAGE, type Finding } from "../../scanner.js";
import { type Adapter, fromJson, requireList, UnreadableReport } from "../adapter.js";
import { fromPypi } from "../install.js";
import type { Rules } from "../rules.js";

const VERSION = "1.185.0";
export const SEMGREP = `semgrep==${VERSION}`;

const SOURCE = {
  url: "https://github.com/semgrep/semgrep-rules.git",
  commit: "157ae4706d7f54aa33647332f234dd68f30da195",
};
const SHA256 = "f9cc03a5eb7dec3ff965383a765173b53c2c3f2f1deb92a07ff10cfa627d4d7b";
const RULE_FILE = /^(?:python|javascript|typescript|generic\/secrets)\/.*(?<!\.test)\.ya?ml$/;

/** Its community's security rules for the corpus's languages and for secrets, of October 2024. */
const communityRules: Rules = {
  source: `${SOURCE.url}#${SOURCE.commit}`,
  sha256: SHA256,
  path: (options) =>
    cachedFolder(cachePath("rules", `semgrep-${SHA256.slice(0, 12)}`), async (draft) => {
      const checkout = await gitCheckout("semgrep-rules", SOURCE, options);
      const names = filesUnder(checkout).filter((name) => RULE_FILE.test(name));
      const rules = names.flatMap((name) => securityRulesIn(checkout, name));
      // Semgrep starts a process to check each file of rules, so they all go in one.
      await writeFile(join(draft, "rules.yaml"), JSON.stringify({ rules }));
      const found = digestOf(draft);
      if (found !== SHA256)
        throw new Error(`Semgrep's rules have the hash ${found}, not ${SHA256}.`);
    }),
};

/** An id is unique only within its file, so it gets the file's path, as in Semgrep's registry. */
function securityRulesIn(checkout: string, name: string): object[] {
  const document: unknown = parse(readFileSync(join(checkout, name), "utf8"), { merge: true });
  const prefix = name.replace(/\.ya?ml$/, "").replaceAll("/", ".");
  return listOf(at(document, "rules"))
    .filter(isObject)
    .filter((rule) => at(rule, "metadata", "category") === "security")
    .map((rule) => ({ ...rule, id: `${prefix}.${rule.id}` }));
}

/** Newer rules use these words for the same three levels. */
const OLDER_WORDS = new Map(Object.entries({ LOW: "INFO", MEDIUM: "WARNING", HIGH: "ERROR" }));

export const semgrep: Adapter = {
  name: "semgrep",
  version: VERSION,
  description: "Semgrep, a general analyser, with its community's security rules.",
  kind: "code-analysis",
  claims: { surfaces: ["source"], languages: EVERY_LANGUAGE },
  install: fromPypi(SEMGREP),
  command: [
    ...["semgrep", "scan", "--config", "{rules}", "--metrics=off", "--disable-version-check"],
    ...["--no-git-ignore", "--no-rewrite-rule-ids", "--json", "--quiet", "{}"],
  ] as Adapter["command"],
  rules: communityRules,
  // It reads each file apart from the others.
  batch: 100,
  deterministic: true,
  severities: ["info", "warning", "error", "critical"],

  read: fromJson((output) => {
    const results = requireList(at(output, "results"));
    if (listOf(at(output, "errors")).some(isFailure)) throw new UnreadableReport("did not finish");
    return results.map(findingOf);
  }),
};

/** A rule that runs out of time is only a warning to Semgrep. */
function isFailure(error: unknown): boolean {
  return at(error, "level") === "error" || at(error, "type") === "Timeout";
}

function findingOf(result: unknown): Finding {
  const { severity = "", ...finding } = findingAt(result, {
    message: "extra.message",
    file: "path",
    line: "start.line",
    end_line: "end.line",
    rule: "check_id",
    severity: "extra.severity",
    cwe: "extra.metadata.cwe",
  });
  return { ...finding, severity: OLDER_WORDS.get(severity) ?? severity };
}
