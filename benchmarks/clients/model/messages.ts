import { pieces, type Reply, type Wire, type WireEvent } from "./wire.js";

type Block =
  { type: "text"; text: string } | { type: "tool_use"; id: string; name: string; input: unknown };

interface Message {
  content: Block[];
  stop_reason: string;
  usage: object;
  [field: string]: unknown;
}

/** Anthropic Messages. */
export const messagesWire: Wire = { route: "/messages", whole, events };

function whole({ text, calls = [] }: Reply, model: string, serial: number): Message {
  const uses = calls.map(
    (call, index): Block => ({ type: "tool_use", id: `toolu_${serial}_${index}`, ...call }),
  );
  return {
    id: `msg_${serial}`,
    type: "message",
    role: "assistant",
    model,
    content: [{ type: "text", text }, ...uses],
    stop_reason: calls.length > 0 ? "tool_use" : "end_turn",
    stop_sequence: null,
    usage: { input_tokens: 11, output_tokens: 7 },
  };
}

function events(reply: Reply, model: string, serial: number): WireEvent[] {
  const message = whole(reply, model, serial);
  const { content, stop_reason, usage } = message;
  return [
    { type: "message_start", message: { ...message, content: [], stop_reason: null } },
    ...content.flatMap(blockEvents),
    { type: "message_delta", delta: { stop_reason, stop_sequence: null }, usage },
    { type: "message_stop" },
  ];
}

function blockEvents(block: Block, index: number): WireEvent[] {
  const empty = block.type === "text" ? { ...block, text: "" } : { ...block, input: {} };
  const deltas =
    block.type === "text"
      ? pieces(block.text).map((text) => ({ type: "text_delta", text }))
      : pieces(JSON.stringify(block.input)).map((partial_json) => ({
          type: "input_json_delta",
          partial_json,
        }));
  return [
    { type: "content_block_start", index, content_block: empty },
    ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
    { type: "content_block_stop", index },
  ];
}
