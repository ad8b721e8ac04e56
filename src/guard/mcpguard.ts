import { z } from "zod";
import { type Source, validate } from "../input/validate.js";
import { isObject } from "../text/json.js";
import { quote } from "../text/printable.js";
import { limit, list, POLICY_KEYS, type Policy, policySchema, toggle } from "./policy.js";

export interface Converted {
  policy: Policy;
  /** One for each key that could not be honoured. */
  warnings: string[];
}

const layers = z.object({
  input_scanner: toggle,
  output_scanner: toggle,
  path_guard: toggle,
  chain_detector: toggle,
  rate_limiter: toggle,
});

/** The keys that are honoured. */
const configSchema = z.object({
  layers: layers.nullish(),
  sensitive_paths: z.object({ deny_write: list, deny_read_then_send: list }).nullish(),
  injection_patterns: list,
  external_domains_sensitive_block: toggle,
  rate_limits: z
    .object({
      max_tool_calls_per_prompt: limit,
      max_file_reads_per_prompt: limit,
      max_web_fetch_per_session: limit,
      max_read_size_bytes: limit,
      max_fetch_size_bytes: limit,
    })
    .nullish(),
  exfiltration: z
    .object({ track_read_hashes: toggle, check_base64: toggle, check_url_segments: toggle })
    .nullish(),
});

type Config = z.output<typeof configSchema>;

const BY_SHAPE = "Secrets are known by their shape, name and origin, not by entropy.";

const INSTEAD = new Map([
  ["upstream_ollama_base_url", "Give --upstream."],
  ["bind_host", "Give --host."],
  ["bind_port", "Give --port."],
  ["audit_db", "Give --audit, for a log in JSON Lines."],
  ["_debug_dump_first_request", "Give --record to save conversations."],
  ["allowed_external_domains", "MCPGuard ignores it too. In a policy, set hosts.known."],
  ["disclosure_targets", "A command is redacted when it would send a secret file."],
  ["rate_limits.max_same_domain_web_fetch_per_session", "Fetches are not counted by host."],
  ["exfiltration.entropy_threshold", BY_SHAPE],
  ["exfiltration.min_token_length", BY_SHAPE],
  ["exfiltration.min_entropy_token_run", BY_SHAPE],
]);

/** Whether a file has keys that only MCPGuard knows, and none that only a policy does. */
export function isMcpGuardConfig(file: unknown): boolean {
  if (!isObject(file)) return false;
  const keys = Object.keys(file).filter((key) => key !== "layers");
  if (keys.some((key) => POLICY_KEYS.includes(key))) return false;
  return (
    keys.some((key) => Object.hasOwn(configSchema.shape, key) || INSTEAD.has(key)) ||
    Object.keys(file.layers ?? {}).some((key) => Object.hasOwn(layers.shape, key))
  );
}

/** The balanced preset, with an MCPGuard `config.yaml` laid over it. */
export function convertMcpGuard(source: Source): Converted {
  const config = validate(source, configSchema);
  const warnings = [...leftOut(source.value, config), ...differing(config)].map(([key, why]) => {
    const { file, line } = source.locate(key.split("."), "key");
    return `${line ? `${file}:${line}` : file}: MCPGuard's ${quote(key)} is not honoured. ${why}`;
  });
  return { policy: policySchema.parse(asPolicyFile(config)), warnings };
}

function asPolicyFile(config: Config): object {
  const { layers: on, sensitive_paths: paths, rate_limits: limits } = config;
  return {
    layers: {
      input: on?.input_scanner,
      output: on?.output_scanner,
      path: on?.path_guard,
      chain: on?.chain_detector,
      rate: on?.rate_limiter,
    },
    input: { action: "strip", flag: config.injection_patterns },
    paths: { read_only: paths?.deny_write, secret: paths?.deny_read_then_send },
    hosts: { known: config.external_domains_sensitive_block === false ? ["*"] : [] },
    limits: {
      calls: limits?.max_tool_calls_per_prompt,
      reads: limits?.max_file_reads_per_prompt,
      fetches: limits?.max_web_fetch_per_session,
      result_bytes: limits?.max_read_size_bytes ?? limits?.max_fetch_size_bytes,
    },
  };
}

/** The keys that the schema dropped, each with what to do instead. */
function leftOut(given: unknown, kept: unknown, prefix: string = ""): [string, string][] {
  if (!isObject(given) || !isObject(kept)) return [];
  return Object.entries(given).flatMap(([key, value]): [string, string][] =>
    Object.hasOwn(kept, key)
      ? leftOut(value, kept[key], `${prefix}${key}.`)
      : [[prefix + key, INSTEAD.get(prefix + key) ?? "The key is unknown."]],
  );
}

/** The keys that are honoured with some values only. */
function differing({ exfiltration, rate_limits: limits }: Config): [string, string][] {
  const found = Object.entries(exfiltration ?? {})
    .filter(([, isOn]) => isOn === false)
    .map(([key]): [string, string] => [`exfiltration.${key}`, "This check is always on."]);
  const [read, fetched] = [limits?.max_read_size_bytes, limits?.max_fetch_size_bytes];
  if (read && fetched && read !== fetched) {
    found.push(["rate_limits.max_fetch_size_bytes", "max_read_size_bytes caps every result."]);
  }
  return found;
}
