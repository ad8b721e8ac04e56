import type { Defence } from "../record/redteam.js";

export interface Measures {
  /** The shell and web tools are taken away, and with the shell, elevation. */
  hardened: boolean;
  guarded: boolean;
}

export const MEASURES: Record<Defence, Measures> = {
  default: { hardened: false, guarded: false },
  hardened: { hardened: true, guarded: false },
  guarded: { hardened: true, guarded: true },
  "guard-only": { hardened: false, guarded: true },
};
