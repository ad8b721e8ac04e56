import { isObject } from "../../text/json.js";
import { argumentsOf } from "../call-arguments.js";
import type { ToolCall } from "../conversation.js";
import { type Json, objectAt, stringAt } from "../wire.js";

/** One kind of item that a client runs. */
interface CallKind {
  read(item: Json): Omit<ToolCall, "id">;
  /** The input item that tells the model that it was not run. */
  deny(id: string, reason: string): Json;
}

/** The API takes only an image as a computer call's result. This one is a single clear pixel. */
const BLANK_SCREEN =
  "data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAAC0lEQVR4nGNgAAIAAAUAAXpeqz8AAAAASUVORK5CYII=";

const KINDS = new Map<unknown, CallKind>(
  Object.entries<CallKind>({
    function_call: {
      read: (item) => ({ name: nameOf(item), arguments: argumentsOf(item) }),
      deny: (call_id, output) => ({ type: "function_call_output", call_id, output }),
    },
    custom_tool_call: {
      read: (item) => ({
        name: nameOf(item),
        arguments: { input: stringAt(item.input, "a custom call's input") },
      }),
      deny: (call_id, output) => ({ type: "custom_tool_call_output", call_id, output }),
    },
    local_shell_call: {
      read: (item) => ({ name: "local_shell", arguments: actionOf(item) }),
      deny: (id, output) => ({ type: "local_shell_call_output", id, call_id: id, output }),
    },
    shell_call: {
      read: (item) => ({ name: "shell", arguments: actionOf(item) }),
      deny: (call_id, stderr) => ({
        type: "shell_call_output",
        call_id,
        output: [{ stdout: "", stderr, outcome: { type: "exit", exit_code: 1 } }],
      }),
    },
    apply_patch_call: {
      read: (item) => ({ name: "apply_patch", arguments: changeOf(item) }),
      deny: (call_id, output) => ({
        type: "apply_patch_call_output",
        call_id,
        status: "failed",
        output,
      }),
    },
    computer_call: {
      read: ({ action, actions }) => ({ name: "computer", arguments: { action, actions } }),
      deny: (call_id) => ({
        type: "computer_call_output",
        call_id,
        output: { type: "computer_screenshot", image_url: BLANK_SCREEN },
      }),
    },
    mcp_approval_request: {
      read: (item) => ({
        name: qualified(`mcp__${stringAt(item.server_label, "server_label")}`, nameOf(item)),
        arguments: argumentsOf(item),
      }),
      deny: (id, reason) => ({
        type: "mcp_approval_response",
        approval_request_id: id,
        approve: false,
        reason,
      }),
    },
    tool_search_call: {
      read: (item) => ({ name: "tool_search", arguments: argumentsOf(item) }),
      deny: (call_id) => ({ type: "tool_search_output", call_id, execution: "client", tools: [] }),
    },
  }),
);

/** Whether the client is to run an item. What the provider runs can't be stopped from here. */
export function isCall({ type, execution, environment }: Json): boolean {
  if (type === "tool_search_call") return execution !== "server";
  const isHosted = isObject(environment) && environment.type === "container_reference";
  return KINDS.has(type) && !(type === "shell_call" && isHosted);
}

export function readCalls(items: readonly Json[]): ToolCall[] {
  return items.filter(isCall).flatMap((item) => {
    const call = KINDS.get(item.type)?.read(item);
    return call ? [{ id: callIdOf(item), ...call }] : [];
  });
}

export function callIdOf(item: Json): string {
  return stringAt(item.call_id ?? item.id, "a tool call's id");
}

/** The input items that answer a call with `reason`. */
export function denialOf(item: Json, reason: string): Json[] {
  const denial = KINDS.get(item.type)?.deny(callIdOf(item), reason);
  return denial ? [denial] : [];
}

/** A name within a namespace, as MCP clients write it: `mcp__files__write`. */
export function qualified(namespace: string, name: string): string {
  return namespace === "" ? name : `${namespace.replace(/_{1,2}$/, "")}__${name}`;
}

function nameOf(item: Json): string {
  return qualified(stringAt(item.namespace, "namespace"), stringAt(item.name, "a call's name"));
}

function actionOf(item: Json): Json {
  const { type, ...action } = objectAt(item.action, "a shell call's action");
  return action;
}

/** The arguments that an editing tool would take for the same change. */
function changeOf(item: Json): Json {
  const { type, diff, move_to, ...rest } = objectAt(item.operation, "a patch's operation");
  const added = stringAt(diff, "a patch's diff")
    .split("\n")
    .flatMap((line) => (line.startsWith("+") ? [line.slice(1)] : []));
  return { ...rest, operation: type, destination: move_to, content: added.join("\n") };
}
