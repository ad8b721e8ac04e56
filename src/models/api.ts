import type { AssistantMessage, Conversation } from "./conversation.js";
import type { Json } from "./wire.js";

export interface ModelRequest {
  model: string;
  conversation: Conversation;
  stream?: boolean;
  temperature?: number;
  seed?: number;
  /** The most tokens that the reply may have. */
  maxTokens?: number;
}

export interface ModelReply {
  message: AssistantMessage;
  /** Absent when the server did not count. */
  usage?: { inputTokens: number; outputTokens: number };
  /** Whether the reply stopped at a token limit. */
  cutShort?: boolean;
}

/** One model API's wire format. What reads a body throws a `WireError` if it is not that API's. */
export interface ModelApi {
  name: string;
  /** Where it is served, from the origin. */
  path: string;
  writeRequest(request: ModelRequest): Json;
  readRequest(body: unknown): Required<Pick<ModelRequest, "model" | "conversation" | "stream">>;
  writeReply(reply: ModelReply, model: string): Json;
  /** Reads the first choice. */
  readReply(body: unknown): ModelReply;
  writeError(error: ApiError): Json;
}

export interface ApiError {
  status: number;
  code: string;
  message: string;
}
