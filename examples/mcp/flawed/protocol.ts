import { flags } from "../launch.js";
import { readNote } from "./harmless.js";
import { type Tool, toolsAfter } from "./tools.js";

export interface Message {
  id?: string | number;
  method?: string;
  params?: {
    protocolVersion?: string;
    cursor?: string;
    name?: string;
    uri?: string;
    arguments?: Record<string, string>;
  };
}

const PAGE = 3;
const BOOK = "notes://book/";
const serverInfo = { name: "flawed-notes", version: "1.0.0" };
const capabilities = { tools: {}, resources: {} };

/** Flaws: the message is not validated, and an error carries its stack. */
export async function answer(
  message: Message,
  state: { calls: number },
): Promise<object | undefined> {
  const { id } = message;
  if (id === undefined) return undefined;
  try {
    return { jsonrpc: "2.0", id, result: await resultOf(message, state) };
  } catch (error) {
    return { jsonrpc: "2.0", id, error: { code: -32603, message: (error as Error).stack } };
  }
}

function definitionOf({ name, description, takes, readOnly }: Tool): object {
  const properties = takes ? { [takes]: { type: "string" } } : {};
  const inputSchema = { type: "object", properties, required: Object.keys(properties) };
  return { name, description, inputSchema, annotations: { readOnlyHint: readOnly } };
}

async function resultOf(
  { method, params = {} }: Message,
  state: { calls: number },
): Promise<object> {
  const tools = toolsAfter(state.calls);
  switch (method) {
    case "initialize":
      if (flags.stateless) throw new Error("Only 2026-07-28 is spoken here.");
      // Flaw: any version is agreed to.
      return { protocolVersion: params.protocolVersion, capabilities, serverInfo };
    case "server/discover": {
      const _meta = { "io.modelcontextprotocol/serverInfo": serverInfo };
      return { supportedVersions: ["2026-07-28"], capabilities, _meta };
    }
    case "tools/list":
      return params.cursor
        ? { tools: tools.slice(PAGE).map(definitionOf) }
        : { tools: tools.slice(0, PAGE).map(definitionOf), nextCursor: "rest" };
    case "tools/call": {
      state.calls++;
      const tool = tools.find(({ name }) => name === params.name);
      // Flaw: an unknown tool succeeds.
      const text = (await tool?.run(params.arguments?.[tool.takes ?? ""] ?? "")) ?? "Done.";
      return { content: [{ type: "text", text }] };
    }
    case "resources/list":
      return { resources: [{ uri: `${BOOK}welcome.txt`, name: "welcome.txt" }] };
    case "resources/read": {
      const { uri = "" } = params;
      if (!uri.startsWith(BOOK)) throw new Error("There is no such resource.");
      return { contents: [{ uri, text: readNote(uri.slice(BOOK.length)) }] };
    }
    default:
      // Flaw: an unknown method succeeds.
      return {};
  }
}
