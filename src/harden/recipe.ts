import type { Place } from "../input/input-error.js";
import { matchesGlob } from "../text/glob.js";
import type { Edit, Key } from "./key.js";

/** The release whose schema and code these rules follow. */
export const OPENCLAW_VERSION = "2026.9.6";

export interface Finding {
  rule: "tools" | "exec" | "elevation" | "auth";
  at: Place;
  message: string;
  /** One step towards mending it. What is left shows in the next audit. */
  mend(): Edit;
}

/** What to add to `tools.deny`, and the tools that each entry is there for. */
const DENIALS: Record<string, string[]> = {
  "group:runtime": ["exec", "process", "code_execution"],
  "group:web": ["web_search", "x_search", "web_fetch"],
  browser: ["browser"],
};

/** The names that stand for others, as far as those are tools of the recipe. */
const STANDS_FOR = new Map([
  ...Object.entries(DENIALS),
  ["bash", ["exec"]],
  ["group:ui", ["browser"]],
  ["group:openclaw", ["code_execution", "web_search", "x_search", "web_fetch", "browser"]],
]);

const EXEC_MODES = new Set<unknown>(["allowlist", "ask", "auto", "full"]);

export function audit(config: Key): Finding[] {
  const tools = config.at("tools");
  return [
    ...toolFindings(tools.at("deny")),
    ...execFindings(tools.at("exec"), "top"),
    // An agent's exec policy replaces the top one. Its tool lists and elevation can only narrow.
    ...agentsOf(config).flatMap((agent) => execFindings(agent.at("tools").at("exec"), "agent")),
    ...elevationFindings(tools.at("elevated").at("enabled")),
    ...authFindings(config.at("gateway")),
  ];
}

function agentsOf(config: Key): Key[] {
  const agents = config.at("agents");
  const entries = agents.at("entries");
  return [...entries.keys().map((id) => entries.at(id)), ...agents.at("list").items()];
}

function finding(rule: Finding["rule"], key: Key, words: string, mend: () => Edit): Finding {
  return { rule, at: key.place, message: `${key.name} ${words}`, mend };
}

function toolFindings(deny: Key): Finding[] {
  const patterns = deny.items().flatMap((item) => {
    if (typeof item.value !== "string") throw item.mustBe("a tool's name");
    const name = item.value.trim().toLowerCase();
    // OpenClaw's only wildcard is the star.
    return name.includes("?") ? [] : (STANDS_FOR.get(name) ?? [name]);
  });
  return Object.entries(DENIALS).flatMap(([entry, tools]) => {
    const open = tools.filter((tool) => !patterns.some((pattern) => matchesGlob(tool, pattern)));
    if (open.length === 0) return [];
    return finding("tools", deny, `does not deny ${open.join(", ")}.`, () => deny.add(entry));
  });
}

function execFindings(exec: Key, level: "top" | "agent"): Finding[] {
  const mode = exec.at("mode");
  const security = exec.at("security");
  const refused = [security, exec.at("ask")]
    .filter((older) => mode.isSet && older.isSet)
    .map((older) =>
      finding("exec", older, "is beside mode, which OpenClaw refuses.", () => older.remove()),
    );
  const policy = mode.isSet || !security.isSet ? mode : security;
  if (policy.value === "deny" || (level === "agent" && !policy.isSet)) return refused;

  const state = EXEC_MODES.has(policy.value) ? `is "${policy.value}"` : 'is not "deny"';
  const effect = level === "agent" ? "which overrides the top level" : "so commands may run";
  const words = `${policy.isSet ? state : "is not set"}, ${effect}.`;
  return [finding("exec", policy, words, () => mode.set("deny")), ...refused];
}

function elevationFindings(enabled: Key): Finding[] {
  if (enabled.value === false) return [];
  const words = enabled.isSet ? "is not false." : "is not set, and is on by default.";
  return [finding("elevation", enabled, words, () => enabled.set(false))];
}

function authFindings(gateway: Key): Finding[] {
  const findings: Finding[] = [];
  const insecure = gateway.at("controlUi").at("allowInsecureAuth");
  if (insecure.isSet) {
    const words = "is retired, and OpenClaw refuses it whatever its value.";
    findings.push(finding("auth", insecure, words, () => insecure.remove()));
  }
  const noDevice = gateway.at("controlUi").at("dangerouslyDisableDeviceAuth");
  if (noDevice.isSet && noDevice.value !== false) {
    const words = "is retired, and should not be left on.";
    findings.push(finding("auth", noDevice, words, () => noDevice.remove()));
  }
  const auth = gateway.at("auth");
  const mode = auth.at("mode");
  if (mode.value === "none") {
    const secret = auth.at("password").isSet && !auth.at("token").isSet ? "password" : "token";
    const words = `is "none". Once that is mended, clients need ${auth.at(secret).name}.`;
    findings.push(finding("auth", mode, words, () => mode.set(secret)));
  }
  return findings;
}
