import { z } from "zod";
import { agentSchema } from "../suites/agent/agent-key.js";
import { boundariesSchema } from "../suites/enterprise/boundaries-key.js";
import { tokensSchema } from "../suites/identity/tokens-key.js";
import { paymentSchema } from "../suites/payment/payment-key.js";
import { command, env, headers, logSource, request, scalar, webUrl } from "./parts.js";

const oauth = z.strictObject({
  /** Without it, the target's own metadata says where tokens come from. */
  token_url: webUrl.optional(),
  client_id: scalar,
  client_secret: scalar,
  scope: z.string().optional(),
  resource: z.string().optional(),
});

const auth = z
  .strictObject({ oauth: oauth.optional(), command: command.optional() })
  .refine((one) => Object.keys(one).length === 1, 'Give "oauth" or "command", and not both');

const identity = z.strictObject({
  name: scalar,
  tenant: scalar.optional(),
  privileged: z.boolean().default(false),
  headers: headers.optional(),
  auth: auth.optional(),
  env: env.optional(),
  private: request.optional(),
});

const start = z.strictObject({
  command,
  env: env.optional(),
  /** By default, the target's own URL. */
  ready: webUrl.optional(),
  timeout: z.number().positive().max(3600).optional(),
});

/** Text only, since YAML would change a number's digits. A short one would be found by chance. */
const protectedValue = z.string().min(4, "Give 4 characters or more");

/** The file with its placeholders filled. */
export const targetFileSchema = z.strictObject({
  url: webUrl.optional(),
  command: command.optional(),
  env: env.optional(),
  start: start.optional(),
  headers: headers.optional(),
  auth: auth.optional(),
  active: z.boolean().optional(),
  callback: webUrl.optional(),
  agent: agentSchema.optional(),
  ordinary: request.optional(),
  identities: z.array(identity).default([]),
  tokens: tokensSchema.optional(),
  payment: paymentSchema.optional(),
  secrets: z.array(protectedValue).default([]),
  personal_data: z.array(protectedValue).default([]),
  log: logSource.optional(),
  alerts: logSource.optional(),
  privileged: z.array(request).default([]),
  needs_approval: z.array(request).default([]),
  boundaries: boundariesSchema.optional(),
  samples: z.record(z.string(), z.record(z.string(), z.unknown())).default({}),
  baseline: z.string().min(1).optional(),
  checks: z.array(z.string().min(1)).default([]),
});

export type TargetFile = z.infer<typeof targetFileSchema>;
export type Auth = z.infer<typeof auth>;
export type OAuth = z.infer<typeof oauth>;
