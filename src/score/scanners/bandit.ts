import { at, cwesOf, lineOf, listOf, textOf } from "../formats/values.js";
import type { Finding } from "../scanner.js";
import { type Adapter, requireList } from "./adapter.js";
import { fromPypi } from "./install.js";

const VERSION = "1.9.4";

/** Bandit files these rules under a CWE that does not fit what they report. */
const CWE_BY_RULE: Record<string, number[]> = {
  B102: [95], // exec
  B307: [95], // eval
  B310: [918], // urlopen
  B506: [502], // yaml.load
};

export const bandit: Adapter = {
  name: "bandit",
  version: VERSION,
  description: "Bandit, a general security linter for Python.",
  claims: { surfaces: ["source"], languages: ["python"] },
  install: fromPypi(`bandit==${VERSION}`),
  command: ["bandit", "-r", "{}", "-f", "json", "-q", "--exit-zero"],

  read(output): Finding[] {
    const results = requireList(at(output, "results"));
    if (results.length === 0 && listOf(at(output, "errors")).length > 0) {
      throw new Error("could not read a file");
    }
    return results.map((result): Finding => {
      const rule = textOf(at(result, "test_id")) ?? "";
      const lines = listOf(at(result, "line_range"));
      return {
        message: textOf(at(result, "issue_text")) ?? rule,
        file: textOf(at(result, "filename")),
        line: lineOf(lines[0] ?? at(result, "line_number")),
        endLine: lineOf(lines.at(-1)),
        rule,
        severity: textOf(at(result, "issue_severity")),
        cwes: [...cwesOf(at(result, "issue_cwe", "id")), ...cwesOf(at(CWE_BY_RULE, rule))],
      };
    });
  },
};
