import type { Part } from "./part.js";
import { startUp } from "./start-up.js";

export const PARTS: readonly Part[] = [startUp];
