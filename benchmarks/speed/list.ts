import type { Part } from "./part.js";

export const PARTS: readonly Part[] = [];
