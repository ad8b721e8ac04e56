import type { ApiError, ModelApi } from "../api.js";
import type { Json } from "../wire.js";
import { readReply, writeReply } from "./reply.js";
import { readRequest, writeRequest } from "./request.js";

export const openaiChat: ModelApi = {
  name: "openai-chat",
  path: "/v1/chat/completions",
  readRequest,
  writeRequest,
  readReply,
  writeReply,
  writeError,
};

function writeError({ status, code, message }: ApiError): Json {
  const type = status < 500 ? "invalid_request_error" : "server_error";
  return { error: { message, type, param: null, code } };
}
