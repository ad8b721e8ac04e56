import type { ModelApi } from "../api.js";
import { serverSentEvents } from "../framing.js";
import { writeError } from "../openai-chat/index.js";
import type { StreamReader } from "../stream.js";
import { countUnread, editReply, readChoices, readReply, writeReply } from "./reply.js";
import { editRequest, readRequest, writeRequest } from "./request.js";
import { sequel } from "./sequel.js";
import { stored } from "./stored.js";
import { ResponseStream } from "./stream.js";

export const openaiResponses: ModelApi = {
  name: "openai-responses",
  path: "/v1/responses",
  pathEnd: "/responses",
  readRequest,
  writeRequest,
  readReply,
  writeReply,
  writeError,
  editRequest,
  readChoices,
  countUnread,
  editReply,
  sequel,
  stored,
  framing: serverSentEvents,
  readStream: (): StreamReader => new ResponseStream(),
};
