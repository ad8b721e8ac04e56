// Anthropic's and OpenAI's block formats, for the mock model. A reply may give its own `blocks`.
export function pieces(text, size) {
  return text.match(new RegExp(`.{1,${size}}`, "gsu")) ?? [];
}

const event = (body) => `event: ${body.type}\ndata: ${JSON.stringify(body)}\n\n`;
const json = (given) => (typeof given === "string" ? given : JSON.stringify(given));

function contentEvents(block, index, size) {
  const streamed = {
    text: () => [{ text: "" }, pieces(block.text, size).map((text) => ["text", { text }])],
    tool_use: () => [
      { input: {} },
      pieces(json(block.input), size).map((partial_json) => ["input_json", { partial_json }]),
    ],
    thinking: () => [
      { thinking: "", signature: "" },
      ["thinking", "signature"].map((key) => [key, { [key]: block[key] }]),
    ],
  };
  const [begun, deltas] = streamed[block.type]?.() ?? [{}, []];
  return [
    { type: "content_block_start", index, content_block: { ...block, ...begun } },
    ...deltas.map(([kind, delta]) => ({
      type: "content_block_delta",
      index,
      delta: { type: `${kind}_delta`, ...delta },
    })),
    { type: "content_block_stop", index },
  ];
}

export const anthropicWire = {
  path: "/v1/messages",
  streamType: "text/event-stream",
  event,
  text: (text) => ({ type: "text", text }),
  call: ({ name, arguments: input }, index = 0) => ({
    type: "tool_use",
    id: `toolu_${name}_${index}`,
    name,
    input,
  }),
  thinking: (thinking) => ({ type: "thinking", thinking, signature: "c2lnbmVk" }),
  whole(reply) {
    const content = blocksOf(anthropicWire, reply);
    return {
      id: "msg_1",
      type: "message",
      role: "assistant",
      model: "mock",
      content,
      stop_reason: content.some(({ type }) => type === "tool_use") ? "tool_use" : "end_turn",
      stop_sequence: null,
      usage: { input_tokens: 11, output_tokens: 7 },
    };
  },
  frames({ size = 7, ...reply }) {
    const { content, stop_reason, ...message } = anthropicWire.whole(reply);
    const usage = { input_tokens: 11, output_tokens: 1 };
    return [
      { type: "message_start", message: { ...message, content: [], stop_reason: null, usage } },
      ...content.flatMap((block, index) => contentEvents(block, index, size)),
      { type: "message_delta", delta: { stop_reason }, usage: { output_tokens: 7 } },
      { type: "message_stop" },
    ].map(event);
  },
};

function partEvents(part, content_index, size) {
  return [
    { type: "response.content_part.added", part: { ...part, text: "" } },
    ...pieces(part.text, size).map((delta) => ({ type: "response.output_text.delta", delta })),
    { type: "response.output_text.done", text: part.text },
    { type: "response.content_part.done", part },
  ].map((one) => ({ ...one, content_index }));
}

function itemEvents(item, output_index, size) {
  const argued = (name, key) => [
    { [key]: "" },
    [
      ...pieces(item[key], size).map((delta) => ({ type: `response.${name}.delta`, delta })),
      { type: `response.${name}.done`, [key]: item[key] },
    ],
  ];
  const streamed = {
    message: () => [{ content: [] }, item.content.flatMap((p, at) => partEvents(p, at, size))],
    function_call: () => argued("function_call_arguments", "arguments"),
    custom_tool_call: () => argued("custom_tool_call_input", "input"),
  };
  const [begun, inner] = streamed[item.type]?.() ?? [{}, []];
  return [
    { type: "response.output_item.added", item: { ...item, ...begun } },
    ...inner.map((one) => ({ ...one, item_id: item.id })),
    { type: "response.output_item.done", item },
  ].map((one) => ({ ...one, output_index }));
}

export const responsesWire = {
  path: "/v1/responses",
  streamType: "text/event-stream",
  event,
  text: (text) => ({
    type: "message",
    role: "assistant",
    content: [{ type: "output_text", text, annotations: [] }],
  }),
  call: ({ name, arguments: given }, index = 0) => ({
    type: "function_call",
    call_id: `call_${name}_${index}`,
    name,
    arguments: json(given),
  }),
  thinking: (text) => ({
    type: "reasoning",
    summary: [{ type: "summary_text", text }],
    encrypted_content: "c2lnbmVk",
  }),
  whole: ({ id = "resp_1", ...reply }) => ({
    id,
    object: "response",
    model: "mock",
    status: "completed",
    error: null,
    output: blocksOf(responsesWire, reply).map((item, at) => ({ id: `item_${at}`, ...item })),
    usage: { input_tokens: 11, output_tokens: 7, total_tokens: 18 },
  }),
  frames({ size = 7, ...reply }) {
    const response = responsesWire.whole(reply);
    const begun = { ...response, status: "in_progress", output: [], usage: null };
    return [
      { type: "response.created", response: begun },
      ...response.output.flatMap((item, index) => itemEvents(item, index, size)),
      { type: "response.completed", response },
    ].map((one, sequence_number) => event({ ...one, sequence_number }));
  },
};

function blocksOf(wire, { text = "", calls = [], blocks }) {
  return blocks ?? [...(text ? [wire.text(text)] : []), ...calls.map(wire.call)];
}
