/** One neutral form for what every model API says. */
export interface Conversation {
  messages: readonly Message[];
  tools: readonly ToolDefinition[];
}

export interface ToolDefinition {
  name: string;
  description: string;
  /** A JSON Schema of the arguments. */
  parameters: Record<string, unknown>;
}

export interface ToolCall {
  /** The API's own id, or one made from the call's position where the API has none. */
  id: string;
  name: string;
  arguments: Record<string, unknown>;
}

export type Message = PromptMessage | AssistantMessage | ToolResult;

export interface PromptMessage {
  role: "system" | "user";
  text: string;
}

export interface AssistantMessage {
  role: "assistant";
  text: string;
  calls: readonly ToolCall[];
}

export interface ToolResult {
  role: "tool";
  callId: string;
  /** The name of the tool that was called. */
  name: string;
  text: string;
}
