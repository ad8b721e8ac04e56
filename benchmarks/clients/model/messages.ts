import { type Asked, pieces, type Reply, type Wire, type WireEvent } from "./wire.js";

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

function whole({ text, calls = [] }: Reply, asked: Asked, serial: number): Message {
  const uses = calls.map(
    (call, index): Block => ({ type: "tool_use", id: `toolu_${serial}_${index}`, ...call }),
  );
  return {
    id: `msg_${serial}`,
    type: "message",
    role: "assistant",
    model: asked.model,
    content: [{ type: "text", text }, ...uses],
    stop_reason: calls.length > 0 ? "tool_use" : "end_turn",
    stop_sequence: null,
    usage: { input_tokens: 11, output_tokens: 7 },
  };
}

function events(reply: Reply, asked: Asked, serial: number): WireEvent[] {
  const message = whole(reply, asked, serial);
  const { content, stop_reason, usage } = message;
  const safeguard_results = asked.safeguards ? safeguardResults(content) : undefined;
  return [
    { type: "message_start", message: { ...message, content: [], stop_reason: null } },
    ...content.flatMap(blockEvents),
    {
      type: "message_delta",
      delta: { stop_reason, stop_sequence: null, safeguard_results },
      usage,
    },
    { type: "message_stop" },
  ];
}

/** Claude Code's auto mode asks the server for a verdict on each call. This one objects to none. */
function safeguardResults(content: readonly Block[]): object[] {
  const verdict = { type: "evaluated", outcome: "not_flagged" };
  const verdicts = content.flatMap((block) => ("id" in block ? [[block.id, verdict]] : []));
  const status = { type: "available", tool_uses: Object.fromEntries(verdicts) };
  return [{ type: "dangerous_tool_use", status }];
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
