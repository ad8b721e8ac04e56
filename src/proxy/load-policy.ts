import { convertMcpGuard, isMcpGuardConfig } from "../guard/mcpguard.js";
import { defaultPolicy, type Policy, policySchema } from "../guard/policy.js";
import { parseSource } from "../input/document.js";
import { readTextFile } from "../input/text-file.js";
import { validate } from "../input/validate.js";

/**
 * The policy in a file of Assay's or of MCPGuard's, or with no file the default one. `warn` is told
 * of each key that can't be honoured.
 */
export async function loadPolicy(
  file: string | undefined,
  warn: (warning: string) => void,
): Promise<Policy> {
  if (file === undefined) return defaultPolicy();
  const source = parseSource(await readTextFile(file), file);
  if (!isMcpGuardConfig(source.value)) return validate(source, policySchema);
  const { policy, warnings } = convertMcpGuard(source);
  for (const warning of warnings) warn(warning);
  return policy;
}
