import type { ApiError, ModelApi } from "../api.js";
import { editRequest } from "../chat-messages.js";
import { serverSentEvents } from "../framing.js";
import type { StreamReader } from "../stream.js";
import type { Json } from "../wire.js";
import { editReply, readChoices, readReply, writeReply } from "./reply.js";
import { readRequest, writeRequest } from "./request.js";
import { sequel } from "./sequel.js";
import { ChatStream } from "./stream.js";

export const openaiChat: ModelApi = {
  name: "openai-chat",
  path: "/v1/chat/completions",
  pathEnd: "/chat/completions",
  readRequest,
  writeRequest,
  readReply,
  writeReply,
  writeError,
  editRequest,
  readChoices,
  editReply,
  sequel,
  framing: serverSentEvents,
  readStream: (model): StreamReader => new ChatStream(model),
};

export function writeError({ status, code, message }: ApiError): Json {
  const type = status < 500 ? "invalid_request_error" : "server_error";
  return { error: { message, type, param: null, code } };
}
