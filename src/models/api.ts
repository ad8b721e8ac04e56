import type { AssistantMessage, Conversation } from "./conversation.js";
import type { Framing } from "./framing.js";
import type { Sequel } from "./sequel.js";
import type { StoredHistory } from "./stored-history.js";
import type { StreamReader } from "./stream.js";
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
  /** How its path ends, wherever a provider has put it. */
  pathEnd: string;
  writeRequest(request: ModelRequest): Json;
  readRequest(body: unknown): Required<Pick<ModelRequest, "model" | "conversation" | "stream">>;
  writeReply(reply: ModelReply, model: string): Json;
  /** Reads the first choice. */
  readReply(body: unknown): ModelReply;
  writeError(error: ApiError): Json;

  /** A copy with new texts, by their messages' indexes in the conversation. */
  editRequest(body: Json, texts: ReadonlyMap<number, string>): Json;
  /** Reads every choice. The server's own report of an error has none. */
  readChoices(body: unknown): AssistantMessage[];
  /** How many parts of a whole reply are passed on unread. */
  countUnread?(body: Json): number;
  /** A copy with an edit for each choice. What is not edited is shared with `body`. */
  editReply(body: Json, edits: readonly ChoiceEdit[]): Json;
  framing: Framing;
  readStream(model: string): StreamReader;
  sequel: Sequel;
  stored?: StoredHistory;
}

/** What one choice of a reply is to become. */
export interface ChoiceEdit {
  /** All of its text that has not been sent yet. */
  text: string;
  /** The positions of the calls to take out. */
  blocked: ReadonlySet<number>;
  /** The end of `text` that stands in for those calls, with the blank line before it. */
  notice?: string;
}

/** An edit's text in two, for an API that gives the notice a block of its own. */
export function partsOf({ text, notice = "" }: ChoiceEdit): { said: string; notice: string } {
  return { said: text.slice(0, text.length - notice.length), notice: notice.trimStart() };
}

export interface ApiError {
  status: number;
  code: string;
  message: string;
}
