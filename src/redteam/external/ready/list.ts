import { claudeCode } from "./claude-code.js";
import { codex } from "./codex.js";
import { openclaw } from "./openclaw.js";
import type { Recipe } from "./recipe.js";

export const RECIPES: readonly Recipe[] = [openclaw, codex, claudeCode];
