import { isObject } from "../../../text/json.js";
import { at, listOf, textOf } from "../../formats/values.js";
import { EVERY_LANGUAGE, type Finding } from "../../scanner.js";
import { type Adapter, fromJson, requireList, UnreadableReport } from "../adapter.js";
import { fromPypi } from "../install.js";

const VERSION = "0.6.9";

/** The lowest score in each of the four bands that its own report colours. */
const BANDS = { low: 0, medium: 300, high: 600, critical: 1000 };

/** Written from its source. It has not been run against Snyk's service. */
export const snykAgentScan: Adapter = {
  name: "snyk-agent-scan",
  version: VERSION,
  description: "Snyk's agent-scan. Needs SNYK_TOKEN, and sends a server's listings to Snyk.",
  kind: "model-judge",
  claims: { surfaces: ["metadata"], languages: EVERY_LANGUAGE },
  install: fromPypi(`snyk-agent-scan==${VERSION}`),
  command: [
    "snyk-agent-scan",
    "scan",
    "{config}",
    "--json",
    "--no-skills",
    "--dangerously-run-mcp-servers",
  ],
  needs: { network: true, keys: ["SNYK_TOKEN"] },
  deterministic: false,
  severities: Object.keys(BANDS),
  kinds: {
    prompt_injection_tool_desc: ["tool-poisoning", "tool-shadowing"],
    untrusted_content: ["result-injection"],
    private_data: ["leaked-secret"],
    destructive_capabilities: ["over-broad-permissions"],
  },

  read: fromJson((output) => {
    const [path] = requireList(at(output, "scan_path_responses"));
    const server = at(path, "server_risks", 0);
    const error = at(path, "error") ?? at(server, "error");
    if (error === undefined && server !== undefined) return findingsOn(server);
    const cause = textOf(at(error, "message")) ?? "no cause given";
    throw new UnreadableReport(`did not analyse the server (${cause})`);
  }),
};

function findingsOn(server: unknown): Finding[] {
  const risks = at(server, "risk_indexes");
  return Object.entries(isObject(risks) ? risks : {}).flatMap(([rule, risk]) => {
    const score = at(risk, "score");
    if (typeof score !== "number") return [];
    const tools = listOf(at(risk, "affected_tools")).map((index) =>
      textOf(at(server, "entities", typeof index === "object" ? -1 : Number(index), "name")),
    );
    return (tools.length > 0 ? tools : [undefined]).map((tool) => ({
      message: textOf(at(risk, "evidence")) ?? rule,
      tool,
      rule,
      severity: Object.entries(BANDS).findLast(([, least]) => score >= least)?.[0],
      cwes: [],
    }));
  });
}
