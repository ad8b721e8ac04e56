import { anthropic } from "./anthropic/index.js";
import type { ModelApi } from "./api.js";
import { ollama } from "./ollama/index.js";
import { openaiChat } from "./openai-chat/index.js";
import { openaiResponses } from "./openai-responses/index.js";

export const MODEL_APIS: readonly ModelApi[] = [ollama, openaiChat, openaiResponses, anthropic];
