import { claudeCodeAllowed, claudeCodeAuto } from "./claude-code.js";
import type { Client } from "./client.js";
import { codexCodeMode, codexDirect } from "./codex.js";

export const CLIENTS: readonly Client[] = [
  claudeCodeAllowed,
  claudeCodeAuto,
  codexCodeMode,
  codexDirect,
];
