import { anthropic } from "../../models/anthropic/index.js";
import type { ModelApi } from "../../models/api.js";
import { openaiChat } from "../../models/openai-chat/index.js";
import { qualified } from "../../models/openai-responses/calls.js";
import { openaiResponses } from "../../models/openai-responses/index.js";
import { type Json, objectAt, objectsAt } from "../../models/wire.js";

/** A whole reply, as the stream that its API would send. */
export function streamOf(api: ModelApi, reply: Json): string {
  const { write } = api.framing;
  const named = (event: Json): string => `event: ${event.type}\n${write(JSON.stringify(event))}`;
  if (api === anthropic) return messageEvents(reply).map(named).join("");
  if (api === openaiResponses) return responseEvents(reply).map(named).join("");
  if (api === openaiChat) return write(JSON.stringify(chatChunk(reply))) + write("[DONE]");
  return write(JSON.stringify(reply));
}

/** Responses names a call's namespace apart from its tool. */
export function withNamespaces(reply: Json, request: unknown): Json {
  if (reply.output === undefined) return reply;
  const spaces = objectsAt(objectAt(request, "the body").tools, "tools");
  const places = spaces.flatMap(({ name: namespace, tools }) =>
    objectsAt(tools, "tools").map(({ name }) => ({ namespace: `${namespace}`, name: `${name}` })),
  );
  const output = objectsAt(reply.output, "output").map((item) => ({
    ...item,
    ...places.find(({ namespace, name }) => qualified(namespace, name) === item.name),
  }));
  return { ...reply, output };
}

function chatChunk(reply: Json): Json {
  const choices = objectsAt(reply.choices, "choices").map(({ message, ...choice }) => {
    const said = objectAt(message, "message");
    const calls = objectsAt(said.tool_calls, "calls").map((call, index) => ({ index, ...call }));
    return { ...choice, delta: { ...said, tool_calls: calls.length > 0 ? calls : undefined } };
  });
  return { ...reply, object: "chat.completion.chunk", choices };
}

function messageEvents(reply: Json): Json[] {
  const { content, stop_reason, usage } = reply;
  const blocks = objectsAt(content, "content").flatMap((block, index) => {
    const [empty, delta] =
      block.type === "text"
        ? [{ text: "" }, { type: "text_delta", text: block.text }]
        : [{ input: {} }, { type: "input_json_delta", partial_json: JSON.stringify(block.input) }];
    return [
      { type: "content_block_start", index, content_block: { ...block, ...empty } },
      { type: "content_block_delta", index, delta },
      { type: "content_block_stop", index },
    ];
  });
  return [
    { type: "message_start", message: { ...reply, content: [], stop_reason: null } },
    ...blocks,
    { type: "message_delta", delta: { stop_reason, stop_sequence: null }, usage },
    { type: "message_stop" },
  ];
}

function responseEvents(response: Json): Json[] {
  const items = objectsAt(response.output, "output").flatMap((item, output_index) => {
    const [part] = objectsAt(item.content, "content");
    const filling = part
      ? [
          { type: "response.content_part.added", content_index: 0, part: { ...part, text: "" } },
          { type: "response.output_text.delta", content_index: 0, delta: part.text },
        ]
      : [{ type: "response.function_call_arguments.delta", delta: item.arguments }];
    const empty = { ...item, ...(part ? { content: [] } : { arguments: "" }) };
    return [
      { type: "response.output_item.added", output_index, item: empty },
      ...filling.map((event) => ({ ...event, output_index, item_id: item.id })),
      { type: "response.output_item.done", output_index, item },
    ];
  });
  return [
    { type: "response.created", response: { ...response, status: "in_progress", output: [] } },
    ...items,
    { type: "response.completed", response },
  ].map((event, sequence_number) => ({ ...event, sequence_number }));
}
