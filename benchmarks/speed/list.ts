import type { Part } from "./part.js";
import { score } from "./score/part.js";
import { startUp } from "./start-up.js";

export const PARTS: readonly Part[] = [startUp, score];
