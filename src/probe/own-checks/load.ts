import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { z } from "zod";
import { InputError, type Place } from "../../input/input-error.js";
import { readTextFile } from "../../input/text-file.js";
import { validate } from "../../input/validate.js";
import { CONSTRUCTS, SEVERITIES } from "../../record/probe.js";
import { ASI_IDS } from "../../taxonomy/owasp.js";
import { STRIDE_CLASSES } from "../../taxonomy/stride.js";
import { sha256 } from "../../text/digest.js";
import { quote } from "../../text/printable.js";
import { messageOf } from "../../text/words.js";
import type { CustomCheck } from "./api.js";

/** Kept for the bundled suites, of today and to come. */
const RESERVED = /^(?:MCP|A2A|ID|IDN|IDENTITY|L402|X402|APP|FW|FRAMEWORK|ENT|CAMP|ADV)-/;

const checkSchema = z.strictObject({
  id: z
    .string()
    .regex(/^[A-Z][A-Z\d]{0,15}-[A-Z\d-]{1,40}$/, "Give capitals and digits, such as ACME-001")
    .refine((id) => !RESERVED.test(id), "Its prefix is kept for Assay's own checks"),
  name: z.string().min(1).max(200),
  asi: z.enum(ASI_IDS),
  stride: z.enum(STRIDE_CLASSES),
  construct: z.enum(CONSTRUCTS),
  severity: z.enum(SEVERITIES),
  active: z.boolean().optional(),
  spec: z.strictObject({ url: z.string(), says: z.string() }).optional(),
  method: z.string().optional(),
  remedy: z.string().min(1),
  run: z.custom<CustomCheck["run"]>((run) => typeof run === "function", "Give a function"),
});

/** Imports the modules. `digest` changes when the text of one does. */
export async function loadChecks(
  paths: readonly string[],
): Promise<{ checks: CustomCheck[]; digest: string }> {
  let texts = "";
  const checks = new Map<string, CustomCheck>();
  for (const file of new Set(paths.map((path) => resolve(path)))) {
    texts += await readTextFile(file);
    for (const check of await checksIn(file)) {
      if (checks.has(check.id)) {
        throw new InputError(`Two checks have the id ${quote(check.id)}.`, { at: { file } });
      }
      checks.set(check.id, check);
    }
  }
  return { checks: [...checks.values()], digest: sha256(texts).slice(0, 12) };
}

async function checksIn(file: string): Promise<CustomCheck[]> {
  const locate = (): Place => ({ file });
  const { default: value } = await import(pathToFileURL(file).href).catch((error) => {
    const hint = messageOf(error).includes("'agent-assay'")
      ? "Install agent-assay where the module can find it, or export a plain object."
      : undefined;
    throw new InputError(`Can't load the module: ${messageOf(error)}`, { at: { file }, hint });
  });
  if (value === undefined || value?.length === 0) {
    throw new InputError("The module exports no check.", {
      at: { file },
      hint: "Write: export default defineCheck({ ... })",
    });
  }
  return Array.isArray(value)
    ? validate({ value, locate }, z.array(checkSchema))
    : [validate({ value, locate }, checkSchema)];
}
