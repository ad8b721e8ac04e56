import { parseHttpUrl } from "../input/http-url.js";
import { InputError } from "../input/input-error.js";
import { anthropic } from "../models/anthropic/index.js";
import type { ModelApi, ModelRequest } from "../models/api.js";
import { ollama } from "../models/ollama/index.js";
import { openaiChat } from "../models/openai-chat/index.js";
import { type Json, objectAt } from "../models/wire.js";
import { credentialsIn } from "../secrets/credentials.js";
import { quote } from "../text/printable.js";
import { estimateTokens } from "./prompt-size.js";

export interface Provider {
  api: ModelApi;
  defaultUrl: string;
  /** The environment variable that holds its API key. */
  keyVariable: string;
  /** The header for the key, where that is not a bearer token. */
  keyHeader?: string;
  /** What each request must carry besides. */
  headers?: Record<string, string>;
  writeRequest(request: ModelRequest): Json;
}

const LEAST_CONTEXT = 8192;
const LONGEST_OLLAMA_REPLY = 4096;

/** Ollama cuts a prompt to its context, and reloads the model when that changes: so it doubles. */
function writeOllamaRequest(request: ModelRequest): Json {
  const needed = 1.5 * estimateTokens(request.conversation) + LONGEST_OLLAMA_REPLY;
  const num_ctx = Math.max(LEAST_CONTEXT, 2 ** Math.ceil(Math.log2(needed)));
  const body = ollama.writeRequest({ ...request, maxTokens: LONGEST_OLLAMA_REPLY });
  return { ...body, options: { ...objectAt(body.options, "options"), num_ctx } };
}

export const PROVIDERS = {
  ollama: {
    api: ollama,
    defaultUrl: "http://127.0.0.1:11434",
    keyVariable: "OLLAMA_API_KEY",
    writeRequest: writeOllamaRequest,
  },
  openai: {
    api: openaiChat,
    defaultUrl: "https://api.openai.com",
    keyVariable: "OPENAI_API_KEY",
    writeRequest: openaiChat.writeRequest,
  },
  anthropic: {
    api: anthropic,
    defaultUrl: "https://api.anthropic.com",
    keyVariable: "ANTHROPIC_API_KEY",
    keyHeader: "x-api-key",
    headers: { "anthropic-version": "2023-06-01" },
    writeRequest: anthropic.writeRequest,
  },
} satisfies Record<string, Provider>;

export interface Endpoint {
  url: URL;
  headers: Record<string, string>;
  /** What must appear in no file. */
  credentials: string[];
}

/** Where to reach a provider. `baseUrl` is an origin with or without `/v1`, or the whole route. */
export function endpointOf(provider: Provider, baseUrl: string = provider.defaultUrl): Endpoint {
  const url = parseHttpUrl(baseUrl, "--base-url");
  if (url.username !== "" || url.password !== "") {
    throw new InputError("--base-url holds a user name or a password.", {
      hint: `Put the API key in ${provider.keyVariable}.`,
    });
  }
  const path = url.pathname.replace(/\/+$/, "");
  const isWhole = path.endsWith(provider.api.path.replace(/^\/v1/, ""));
  url.pathname = isWhole ? path : path.replace(/\/v1$/, "") + provider.api.path;

  const key = process.env[provider.keyVariable]?.trim();
  if (key && !/^[!-~]+$/.test(key)) {
    throw new InputError(`${quote(provider.keyVariable)} holds a character that no API key has.`);
  }
  const { keyHeader } = provider;
  const login = key ? { [keyHeader ?? "authorization"]: keyHeader ? key : `Bearer ${key}` } : {};
  const credentials = credentialsIn({ url: baseUrl, headers: login });
  return { url, headers: { ...provider.headers, ...login }, credentials };
}
