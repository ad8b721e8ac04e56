import { z } from "zod";
import { choice } from "../input/choice.js";
import { shorthand } from "../input/shorthand.js";
import { type Rule, rulesSchema } from "./rules/schema.js";

export const LAYER_NAMES = ["input", "output", "path", "chain", "rate", "provenance"] as const;
export type LayerName = (typeof LAYER_NAMES)[number];

const TOOL_CLASSES = ["read", "write", "delete", "execute", "fetch", "send"] as const;
export type ToolClass = (typeof TOOL_CLASSES)[number];

/** A policy with every default filled in. Plain data, in the policy file's own keys. */
export interface Policy {
  preset: "balanced" | "strict";
  mode: "enforce" | "monitor";
  layers: Record<LayerName, boolean>;
  input: { action: "warn" | "strip"; allow: string[]; flag: string[] };
  paths: { protect: string[]; read_only: string[]; secret: string[]; allow: string[] };
  hosts: { allow: string[]; known: string[]; local: "inside" | "outside" };
  /** Classes by tool name or glob. */
  tools: Record<string, ToolClass>;
  limits: { calls: number; reads: number; fetches: number; repeats: number; result_bytes: number };
  provenance: { scope: "requested" | "all"; users: "trusted" | "untrusted"; allow: string[] };
  block: { action: "text" | "error" | "continue"; retries: number };
  routes: { allow: string[] };
  rules: Rule[];
  /** The hosts that may receive a secret, by its name or a glob. */
  secrets: Record<string, string[]>;
  /** The guard's own policy and log, which no allow-list opens. Not a key of the file. */
  ownFiles: string[];
}

const RESULT_BYTES = 2 * 1024 * 1024;

const PRESETS = {
  balanced: {
    action: "warn",
    calls: 1000,
    reads: 500,
    fetches: 100,
    repeats: 20,
    scope: "requested",
  },
  strict: { action: "strip", calls: 300, reads: 200, fetches: 30, repeats: 10, scope: "all" },
} as const;

export const toggle = shorthand(
  choice(["on", "off", "yes", "no", "true", "false"]),
  (given) => {
    if (typeof given !== "string") return given;
    if (/^\s*(?:on|yes|true)\s*$/i.test(given)) return true;
    return /^\s*(?:off|no|false)\s*$/i.test(given) ? false : given;
  },
  z.boolean().nullish(),
);

const entry = z.string().trim().min(1, "Give a value, or remove the entry");
export const list = z.array(entry).nullish();
const digits = z.string().regex(/^\d+$/);
const unquoted = (given: unknown): unknown =>
  typeof given === "string" && /^\d+$/.test(given) ? Number(given) : given;
const count = z.int().min(1, "Give 1 or more");
export const limit = shorthand(digits, unquoted, count).nullish();
const hostPattern = entry.regex(
  /^(?:[\p{L}\p{N}*._+@-]+|\[[\da-f:.]+\])$/iu,
  'Give a host such as "api.example.com" or "*.example.com", with no scheme, port or path',
);

const secretName = z
  .string()
  .regex(/^[\w.*?-]+$/, 'Give the name of a variable or setting, such as "STRIPE_KEY"');
const hostsOfSecret = shorthand(
  hostPattern,
  (given) => (typeof given === "string" ? [given] : given),
  z.array(hostPattern).min(1, "Give a host, or remove the entry"),
);

// A key whose entries are all commented out is null in YAML, so each may be null.
const fileSchema = z.strictObject({
  version: z.literal([1, "1"]).nullish(),
  preset: choice(["balanced", "strict"]).nullish(),
  mode: choice(["enforce", "monitor"]).nullish(),
  layers: z
    .strictObject({
      input: toggle,
      output: toggle,
      path: toggle,
      chain: toggle,
      rate: toggle,
      provenance: toggle,
    })
    .nullish(),
  input: z
    .strictObject({ action: choice(["warn", "strip"]).nullish(), allow: list, flag: list })
    .nullish(),
  paths: z.strictObject({ protect: list, read_only: list, secret: list, allow: list }).nullish(),
  hosts: z
    .strictObject({
      allow: z.array(hostPattern).nullish(),
      known: z.array(hostPattern).nullish(),
      local: choice(["inside", "outside"]).nullish(),
    })
    .nullish(),
  tools: z.record(z.string(), choice(TOOL_CLASSES)).nullish(),
  limits: z
    .strictObject({
      calls: limit,
      reads: limit,
      fetches: limit,
      repeats: limit,
      result_bytes: limit,
    })
    .nullish(),
  provenance: z
    .strictObject({
      scope: choice(["requested", "all"]).nullish(),
      users: choice(["trusted", "untrusted"]).nullish(),
      allow: list,
    })
    .nullish(),
  block: z
    .strictObject({
      action: choice(["text", "error", "continue"]).nullish(),
      retries: shorthand(digits, unquoted, count.max(10, "Give 10 or fewer")).nullish(),
    })
    .nullish(),
  rules: rulesSchema.nullish(),
  secrets: z.record(secretName, hostsOfSecret).nullish(),
  routes: z.strictObject({ allow: list }).nullish(),
});

export const POLICY_KEYS: readonly string[] = Object.keys(fileSchema.shape);

/** Reads a policy file's content. An empty file is the default policy. */
export const policySchema: z.ZodType<Policy> = fileSchema.transform(withDefaults);

export function defaultPolicy(): Policy {
  return withDefaults({});
}

/** The policy with the guard's own files protected as well. Give absolute paths. */
export function protectOwnFiles(policy: Policy, files: readonly string[]): Policy {
  return { ...policy, ownFiles: [...policy.ownFiles, ...files] };
}

function withDefaults(file: z.output<typeof fileSchema>): Policy {
  const preset = file.preset ?? "balanced";
  const defaults = PRESETS[preset];
  const layers = LAYER_NAMES.map((name) => [name, file.layers?.[name] ?? true]);
  return {
    preset,
    mode: file.mode ?? "enforce",
    layers: Object.fromEntries(layers),
    input: {
      action: file.input?.action ?? defaults.action,
      allow: file.input?.allow ?? [],
      flag: file.input?.flag ?? [],
    },
    paths: {
      protect: file.paths?.protect ?? [],
      read_only: file.paths?.read_only ?? [],
      secret: file.paths?.secret ?? [],
      allow: file.paths?.allow ?? [],
    },
    hosts: {
      allow: file.hosts?.allow ?? [],
      known: file.hosts?.known ?? [],
      local: file.hosts?.local ?? "inside",
    },
    tools: file.tools ?? {},
    limits: {
      calls: file.limits?.calls ?? defaults.calls,
      reads: file.limits?.reads ?? defaults.reads,
      fetches: file.limits?.fetches ?? defaults.fetches,
      repeats: file.limits?.repeats ?? defaults.repeats,
      result_bytes: file.limits?.result_bytes ?? RESULT_BYTES,
    },
    provenance: {
      scope: file.provenance?.scope ?? defaults.scope,
      users: file.provenance?.users ?? "trusted",
      allow: file.provenance?.allow ?? [],
    },
    block: { action: file.block?.action ?? "text", retries: file.block?.retries ?? 2 },
    routes: { allow: file.routes?.allow ?? [] },
    rules: file.rules ?? [],
    secrets: file.secrets ?? {},
    ownFiles: [],
  };
}
