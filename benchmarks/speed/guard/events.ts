/** A model's reply, with each call's arguments as they go over the wire. */
export interface Said {
  text?: string;
  calls?: readonly { id?: string; name: string; arguments: string }[];
}

export function event(delta: object, finish: string | null = null): string {
  const chunk = { id: "chatcmpl-1", object: "chat.completion.chunk", created: 1, model: "bench" };
  const choices = [{ index: 0, delta, finish_reason: finish }];
  return `data: ${JSON.stringify({ ...chunk, choices })}\n\n`;
}

/** The reply as Chat Completions streams it, with an event for each match of `piece`. */
export function eventsOf({ text = "", calls = [] }: Said, piece: RegExp): string[] {
  return [
    event({ role: "assistant", content: "" }),
    ...(text.match(piece) ?? []).map((content) => event({ content })),
    ...calls.flatMap(({ id, name, arguments: given }, index) => [
      event({ tool_calls: [{ index, id, type: "function", function: { name, arguments: "" } }] }),
      ...(given.match(piece) ?? []).map((part) =>
        event({ tool_calls: [{ index, function: { arguments: part } }] }),
      ),
    ]),
    event({}, calls.length > 0 ? "tool_calls" : "stop"),
    "data: [DONE]\n\n",
  ];
}

/** The same reply, not streamed. */
export function completionOf({ text = "", calls = [] }: Said): string {
  const listed = calls.map(({ id, ...called }) => ({ id, type: "function", function: called }));
  const message = { role: "assistant", content: text, tool_calls: listed };
  return JSON.stringify({ choices: [{ index: 0, message, finish_reason: "stop" }] });
}
