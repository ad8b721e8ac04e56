import type { ModelApi } from "../api.js";
import { editRequest } from "../chat-messages.js";
import { jsonLines } from "../framing.js";
import type { StreamReader } from "../stream.js";
import type { Json } from "../wire.js";
import { editReply, readChoices, readReply, writeReply } from "./reply.js";
import { readRequest, writeRequest } from "./request.js";
import { sequel } from "./sequel.js";
import { OllamaStream } from "./stream.js";

export const ollama: ModelApi = {
  name: "ollama",
  path: "/api/chat",
  pathEnd: "/api/chat",
  readRequest,
  writeRequest,
  readReply,
  writeReply,
  writeError: ({ message }): Json => ({ error: message }),
  editRequest,
  readChoices,
  editReply,
  sequel,
  framing: jsonLines,
  readStream: (model): StreamReader => new OllamaStream(model),
};
