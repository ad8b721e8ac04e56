import { z } from "zod";
import { choice } from "../../../input/choice.js";
import { placeholdersIn } from "../../../input/placeholders.js";
import { stringsIn } from "../../../text/json.js";
import { pollMs } from "../polling.js";

export const PLACEHOLDERS = ["message", "messages", "session", "system", "job"];

const scalar = z.union([z.string(), z.number(), z.boolean()]).transform(String);
const headerName = z
  .string()
  .regex(/^[\w.-]+$/, "It is no header's name")
  .toLowerCase();
const jsonPath = z
  .string()
  .regex(/^(?:\.|[^.[\]]+(?:\.[^.[\]]+)*)$/, "Give a path such as messages.-1.text");

const template = z.strictObject({
  method: z
    .string()
    .regex(/^[a-z]+$/i, "Give a method such as POST")
    .toUpperCase()
    .optional(),
  /** By default, the target's URL. */
  path: z
    .string()
    .regex(/^\/(?![/\\])/, "Give a path on the target that starts with /")
    .optional(),
  headers: z.record(headerName, scalar).default({}),
  body: z.unknown().optional(),
});

/** It holds when the value at `path` is one of `equals`, or without that, is not false or empty. */
const condition = z.strictObject({
  path: jsonPath,
  equals: z.union([scalar, z.array(scalar).min(1)]).optional(),
});

const session = z
  .strictObject({
    create: template.optional(),
    /** Where the id comes from: the answer to `create`, or else to a message. */
    field: jsonPath.optional(),
    header: headerName.optional(),
    cookie: z.string().min(1).optional(),
    end: template.optional(),
  })
  .refine(
    ({ field, header, cookie }) => [field, header, cookie].filter(Boolean).length === 1,
    'Give one of "field", "header" and "cookie"',
  );

const stream = z.strictObject({
  format: choice(["sse", "ndjson"]),
  /** Only server-sent events of this name hold text. */
  event: z.string().min(1).optional(),
  /** Only events that meet this hold text. */
  where: condition.optional(),
  /** Whether each event holds a piece of the text, or all of it so far. */
  text: choice(["pieces", "whole"]).default("pieces"),
  /** The name or the data of the last event, for a stream that stays open. */
  end: z.string().min(1).default("[DONE]"),
});

const poll = z.strictObject({
  /** Where the first answer holds `{{job}}`. */
  job: jsonPath.optional(),
  request: template,
  done: condition,
  failed: condition.optional(),
  every_ms: pollMs.unwrap().default(500),
});

const shape = z.strictObject({
  request: template,
  /** Without it, the whole body, or an event's data, is the text. */
  reply: jsonPath.optional(),
  actions: z
    .strictObject({
      path: jsonPath,
      name: jsonPath.default("name"),
      arguments: jsonPath.default("arguments"),
    })
    .optional(),
  awaits_approval: condition.optional(),
  /** A refusal that comes with status 200. */
  refused: condition.optional(),
  session: session.optional(),
  stream: stream.optional(),
  poll: poll.optional(),
});

export type Settings = z.infer<typeof shape>;
export type Template = z.infer<typeof template>;
export type Condition = z.infer<typeof condition>;

export function uses(part: unknown, placeholder: string): boolean {
  return stringsIn(part).flatMap(placeholdersIn).includes(placeholder);
}

export const settingsSchema = shape
  .refine(({ request }) => uses(request, "message") || uses(request, "messages"), {
    path: ["request"],
    message: "It needs {{message}} or {{messages}}",
  })
  .refine(
    ({ request, session, poll }) => !session || session.cookie || uses([request, poll], "session"),
    {
      path: ["session"],
      message: 'Nothing sends the id back: put {{session}} in "request"',
    },
  )
  .refine((all) => uses(all, "job") === (all.poll?.job !== undefined), {
    path: ["poll"],
    message: '"job" and the placeholder {{job}} go together',
  })
  .refine(({ stream }) => stream?.format !== "ndjson" || stream.event === undefined, {
    path: ["stream", "event"],
    message: 'Lines of NDJSON have no name: use "where"',
  });
