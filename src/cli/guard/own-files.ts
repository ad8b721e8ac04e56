import { InputError } from "../../input/input-error.js";
import { realPathOf } from "../../proxy/live-policy.js";

/** Refuses one file in two roles, where writing the one would ruin the other. */
export function requireApart(files: Record<string, string | undefined>): void {
  const roles = new Map<string, string>();
  for (const [role, file] of Object.entries(files)) {
    if (file === undefined) continue;
    const other = roles.get(realPathOf(file));
    if (other !== undefined) {
      throw new InputError(`${role} is the same file as ${other}.`, { at: { file } });
    }
    roles.set(realPathOf(file), role);
  }
}
