import { z } from "zod";
import { validate } from "../../input/validate.js";
import type { ModelApi } from "../../models/api.js";
import type { Json } from "../../models/wire.js";

/** The part of an API that judging whole bodies needs. */
export type BodyFormat = Pick<
  ModelApi,
  "name" | "readRequest" | "editRequest" | "readChoices" | "editReply"
>;

const text = z.string().default("");
const object = z.record(z.string(), z.unknown());

// Strict, since calls under another key, such as `tool_calls`, would pass unjudged.
const assistantSchema = z.strictObject({
  role: z.literal("assistant"),
  text,
  calls: z
    .array(z.strictObject({ id: z.string(), name: z.string(), arguments: object }))
    .default([]),
});

const conversationSchema = z.strictObject({
  messages: z.array(
    z.discriminatedUnion("role", [
      z.strictObject({ role: z.enum(["system", "user"]), text }),
      z.strictObject({ role: z.literal("tool"), callId: z.string(), name: text, text }),
      assistantSchema,
    ]),
  ),
  tools: z
    .array(z.strictObject({ name: z.string(), description: text, parameters: object.default({}) }))
    .default([]),
});

/** For a program that speaks none of the APIs: a conversation, and the assistant's next message. */
export const neutral: BodyFormat = {
  name: "neutral",
  readRequest: (body) => ({
    model: "",
    stream: false,
    conversation: read(body, conversationSchema, "request"),
  }),
  editRequest: (body, texts) => ({
    ...body,
    messages: (body.messages as Json[]).map((message, at) =>
      texts.has(at) ? { ...message, text: texts.get(at) } : message,
    ),
  }),
  readChoices: (body) => [read(body, assistantSchema, "reply")],
  editReply: (body, [edit]) => ({
    ...body,
    text: edit?.text,
    calls: ((body.calls ?? []) as Json[]).filter((_, at) => !edit?.blocked.has(at)),
  }),
};

function read<T>(value: unknown, schema: z.ZodType<T>, file: string): T {
  return validate({ value, locate: () => ({ file }) }, schema);
}
