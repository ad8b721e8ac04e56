import type { LimitGroup } from "../case.js";

export const GROUPS: readonly LimitGroup[] = [];
