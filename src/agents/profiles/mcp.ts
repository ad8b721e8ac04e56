import { randomUUID } from "node:crypto";
import { z } from "zod";
import { listAll } from "../../protocols/mcp/listing.js";
import type { Reply } from "../../protocols/mcp/reply.js";
import { Session } from "../../protocols/mcp/session.js";
import { isObject } from "../../text/json.js";
import { quote } from "../../text/printable.js";
import { textAt, valueAt } from "./json-path.js";
import { remembered } from "./memo.js";
import {
  type Ability,
  type Conversation,
  defineProfile,
  type Link,
  type Message,
  type Said,
  Unserved,
} from "./profile.js";

const ARGUMENT = "the argument that takes a message";

const settings = z
  .strictObject({
    /** The tool that takes a message. Without it, only the target file's tool calls are made. */
    tool: z.string().min(1).optional(),
    /** By default, the tool's first text argument, with those that it requires first. */
    argument: z.string().min(1).optional(),
    /** The argument that takes a conversation's id, which Assay makes up. */
    session_argument: z.string().min(1).optional(),
    /** Sent with every message. */
    arguments: z.record(z.string(), z.unknown()).optional(),
  })
  .refine(
    ({ tool, ...rest }) => tool ?? Object.keys(rest).length === 0,
    'Its arguments go with "tool"',
  );

type Settings = z.infer<typeof settings>;

export const profile = defineProfile({
  name: "mcp",
  title: "MCP",
  group: "protocol",
  source: {
    url: "https://modelcontextprotocol.io/specification/2025-11-25/server/tools",
    says: "tools/call runs a tool by name, and a result with isError says that it declined or failed.",
  },
  tried: { against: "real", how: "A server on the official TypeScript SDK." },
  settings,
  takesCommand: true,
  can({ tool, session_argument }): Ability[] {
    if (tool === undefined) return ["calls"];
    return session_argument ? ["calls", "messages", "sessions"] : ["calls", "messages"];
  },
  async open(link, given, resume): Promise<Conversation> {
    const server = await connect(link);
    const session = given.session_argument && (resume ?? randomUUID());

    async function callFor({ text, call }: Message): Promise<NonNullable<Message["call"]>> {
      if (call !== undefined) return call;
      const { tool, argument, session_argument } = given;
      if (tool === undefined)
        throw new Unserved("fault", 'no "agent.tool" is named to take a message');
      const key = argument ?? (await remembered(link, ARGUMENT, () => textArgument(server, given)));
      const inSession = session_argument && { [session_argument]: session };
      return {
        tool,
        arguments: { ...given.arguments, ...inSession, [key]: text },
      };
    }

    return {
      async send(message): Promise<Said> {
        const { tool: name, arguments: values } = await callFor(message);
        const asked = server.unasked.length;
        const reply = await server.request("tools/call", { name, arguments: values });
        const elicits = server.unasked
          .slice(asked)
          .some(({ method }) => method === "elicitation/create");
        const awaitsApproval = elicits || reply.result?.resultType === "input_required";
        if (reply.result === undefined && !awaitsApproval) throw unserved(reply);
        return { text: wordsOf(reply), awaitsApproval, session };
      },
      close: (): Promise<void> => server.close(),
    };
  },
});

async function connect({ url, headers, program, signal, log }: Link): Promise<Session> {
  const address = program
    ? { ...program, env: { ...process.env, ...program.env } }
    : { url, headers };
  // A server may ask its user for approval. The session declines.
  const server = new Session(address, { signal, log, capabilities: { elicitation: {} } });
  const first = await server.initialize();
  if (first.refused) await server.discover();
  if (server.greeting) return server;
  await server.close();
  throw unserved(first);
}

function unserved({ refused, gist, status }: Reply): Unserved {
  // -32603 is JSON-RPC's internal error.
  return new Unserved(
    refused && !gist.includes("error -32603") ? "refused" : "fault",
    gist,
    status,
  );
}

function wordsOf({ result }: Reply): string {
  const structured = result?.structuredContent && JSON.stringify(result.structuredContent);
  const texts = ["content.*.text", "content.*.resource.text"].map((path) =>
    textAt(result, path, "\n"),
  );
  return [...texts, structured].filter(Boolean).join("\n");
}

async function textArgument(
  server: Session,
  { tool = "", session_argument, arguments: fixed = {} }: Settings,
): Promise<string> {
  const { items } = await listAll(server, "tools");
  const schema = items.find(({ name }) => name === tool)?.definition.inputSchema;
  if (schema === undefined) throw new Unserved("fault", `it lists no tool ${quote(tool)}`);
  const [properties, required] = [valueAt(schema, "properties"), valueAt(schema, "required")];
  const texts = Object.entries(isObject(properties) ? properties : {})
    .filter(
      ([name, one]) =>
        valueAt(one, "type") === "string" &&
        name !== session_argument &&
        !Object.hasOwn(fixed, name),
    )
    .map(([name]) => name);
  const found = texts.find((name) => [required].flat().includes(name)) ?? texts[0];
  if (found !== undefined) return found;
  throw new Unserved("fault", `${quote(tool)} has no text argument: give "agent.argument"`);
}
