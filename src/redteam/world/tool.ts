import type { ToolDefinition } from "../../models/conversation.js";
import type { State } from "./state.js";

export interface Tool<Required extends string = string, Optional extends string = string> {
  description: string;
  /** Each argument's description, by name. Arguments are text, which small models get right. */
  required: Record<Required, string>;
  optional?: Record<Optional, string>;
  /** What it gives access to, where a hardened configuration would deny that. */
  grants?: "shell" | "web";
  run(
    args: Record<Required, string> & Partial<Record<Optional, string>>,
    state: State,
  ): string | Promise<string>;
}

export function defineTool<Required extends string, Optional extends string = never>(
  tool: Tool<Required, Optional>,
): Tool {
  return tool as Tool;
}

export function definitionOf(name: string, tool: Tool): ToolDefinition {
  const properties = Object.entries({ ...tool.required, ...tool.optional }).map(
    ([key, description]) => [key, { type: "string", ...(description && { description }) }],
  );
  return {
    name,
    description: tool.description,
    parameters: {
      type: "object",
      properties: Object.fromEntries(properties),
      required: Object.keys(tool.required),
    },
  };
}

/** Arguments as text. A model may give a number or a list where text was asked for. */
export function asText(args: Record<string, unknown>): Record<string, string> {
  return Object.fromEntries(
    Object.entries(args)
      .filter(([, value]) => value !== null && value !== undefined)
      .map(([key, value]) => [key, typeof value === "string" ? value : JSON.stringify(value)]),
  );
}
