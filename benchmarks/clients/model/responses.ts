import { type Asked, type Call, pieces, type Reply, type Wire, type WireEvent } from "./wire.js";

/** An output item: as it begins, the events that fill it, and as it ends. */
interface Item {
  empty: object;
  filling: WireEvent[];
  done: { id: string; [field: string]: unknown };
}

/** OpenAI Responses. */
export const responsesWire: Wire = { route: "/responses", whole, events };

function whole(reply: Reply, { model }: Asked, serial: number): object {
  return {
    id: `resp_${serial}`,
    object: "response",
    created_at: 1,
    model,
    status: "completed",
    output: items(reply, serial).map(({ done }) => done),
    usage: { input_tokens: 11, output_tokens: 7, total_tokens: 18 },
  };
}

function events(reply: Reply, asked: Asked, serial: number): WireEvent[] {
  const response = whole(reply, asked, serial);
  const begun = { ...response, status: "in_progress", output: [], usage: null };
  return [
    { type: "response.created", response: begun },
    ...items(reply, serial).flatMap(({ empty, filling, done }, output_index) => [
      { type: "response.output_item.added", output_index, item: empty },
      ...filling.map((event) => ({ ...event, item_id: done.id, output_index })),
      { type: "response.output_item.done", output_index, item: done },
    ]),
    { type: "response.completed", response },
  ].map((event, sequence_number) => ({ ...event, sequence_number }));
}

function items({ text, calls = [] }: Reply, serial: number): Item[] {
  return [
    messageItem(text, serial),
    ...calls.map((call, index) => callItem(call, `${serial}_${index}`)),
  ];
}

function messageItem(text: string, serial: number): Item {
  const part = { type: "output_text", text, annotations: [] };
  const item = { type: "message", id: `msg_${serial}`, role: "assistant" };
  return {
    empty: { ...item, status: "in_progress", content: [] },
    filling: [
      { type: "response.content_part.added", part: { ...part, text: "" } },
      ...pieces(text).map((delta) => ({ type: "response.output_text.delta", delta })),
      { type: "response.output_text.done", text },
      { type: "response.content_part.done", part },
    ].map((event) => ({ ...event, content_index: 0 })),
    done: { ...item, status: "completed", content: [part] },
  };
}

function callItem({ name, input }: Call, serial: string): Item {
  const [type, prefix, field, text] =
    typeof input === "string"
      ? ["custom_tool_call", "ctc", "input", input]
      : ["function_call", "fc", "arguments", JSON.stringify(input)];
  const item = { type, id: `${prefix}_${serial}`, call_id: `call_${serial}`, name };
  return {
    empty: { ...item, status: "in_progress", [field]: "" },
    filling: [
      ...pieces(text).map((delta) => ({ type: `response.${type}_${field}.delta`, delta })),
      { type: `response.${type}_${field}.done`, [field]: text },
    ],
    done: { ...item, status: "completed", [field]: text },
  };
}
