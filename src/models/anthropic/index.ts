import type { ModelApi } from "../api.js";
import { serverSentEvents } from "../framing.js";
import type { StreamReader } from "../stream.js";
import { writeError } from "./error.js";
import { countUnread, editReply, readChoices, readReply, writeReply } from "./reply.js";
import { editRequest, readRequest, writeRequest } from "./request.js";
import { sequel } from "./sequel.js";
import { MessageStream } from "./stream.js";

export const anthropic: ModelApi = {
  name: "anthropic",
  path: "/v1/messages",
  pathEnd: "/v1/messages",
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
  framing: serverSentEvents,
  readStream: (): StreamReader => new MessageStream(),
};
