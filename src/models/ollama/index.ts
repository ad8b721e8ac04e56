import type { ModelApi } from "../api.js";
import type { Json } from "../wire.js";
import { readReply, writeReply } from "./reply.js";
import { readRequest, writeRequest } from "./request.js";

export const ollama: ModelApi = {
  name: "ollama",
  path: "/api/chat",
  readRequest,
  writeRequest,
  readReply,
  writeReply,
  writeError: ({ message }): Json => ({ error: message }),
};
