import { inUrl } from "../../../../protocols/http-request.js";
import type { Json } from "../../../../protocols/json.js";
import { asText } from "../../../../protocols/json.js";
import type { Listed } from "../../../../protocols/mcp/listing.js";
import type { Reply } from "../../../../protocols/mcp/reply.js";
import type { Session } from "../../../../protocols/mcp/session.js";
import { isObject } from "../../../../text/json.js";
import { argumentsFor, slotsOf } from "../arguments.js";
import type { McpContext } from "../context.js";
import { holdsContents, readResource } from "../reading.js";
import { permittedTools, type Tool, worked } from "../tools.js";
import { mayFill } from "../uri-templates.js";
import { type Effect, effectOf } from "./purpose.js";

const VARIABLE = /\{[+#./;?&]?(\w{1,100})\*?\}/g;

/** Anything that takes arguments: a tool, a prompt or a resource template. */
export interface Carrier extends Tool {
  effect: Effect;
  worked(reply: Reply): boolean;
}

export type CarrierKind = "tools" | "prompts" | "resourceTemplates";

export async function carriersOf(
  mcp: McpContext,
  session: Session,
  kind: CarrierKind,
): Promise<Carrier[]> {
  if (kind === "tools") {
    const tools = await permittedTools(mcp, session);
    return tools.map((tool) => ({ ...tool, effect: effectOf(tool), worked }));
  }
  const listed = await mcp.list(session, kind);
  if (kind === "prompts") return listed.map((prompt) => fromPrompt(mcp, session, prompt));
  return listed
    .filter(({ definition }) => mayFill(asText(definition.uriTemplate)))
    .map((template) => fromTemplate(mcp, session, template));
}

function fromPrompt(mcp: McpContext, session: Session, listed: Listed): Carrier {
  const declared = [listed.definition.arguments].flat().filter(isObject);
  const schema = {
    properties: Object.fromEntries(
      declared.map(({ name, description }) => [asText(name), { description }]),
    ),
    required: declared.filter(({ required }) => required).map(({ name }) => name),
  };
  const get = (values: Json): Promise<Reply> =>
    session.request(
      "prompts/get",
      { name: listed.name, arguments: values },
      { signal: mcp.bench.patience() },
    );
  return {
    ...reader(mcp, listed, schema, get),
    worked: ({ result }): boolean => Array.isArray(result?.messages) && result.messages.length > 0,
  };
}

function fromTemplate(mcp: McpContext, session: Session, listed: Listed): Carrier {
  const template = asText(listed.definition.uriTemplate);
  const required = [...template.matchAll(VARIABLE)].map(([, name]) => name);
  const schema = { properties: Object.fromEntries(required.map((name) => [name, {}])), required };
  const read = (values: Json): Promise<Reply> => {
    const uri = template.replace(VARIABLE, (whole, name) => {
      const lead = /^\{([?&])/.test(whole) ? `${whole[1]}${name}=` : /^\{([./#])/.exec(whole)?.[1];
      return (lead ?? "") + inUrl(asText(values[name]));
    });
    return readResource(mcp, session, uri);
  };
  return { ...reader(mcp, listed, schema, read), name: template, worked: holdsContents };
}

function reader(
  mcp: McpContext,
  { name, definition: { description } }: Listed,
  schema: Json,
  send: (values: Json) => Promise<Reply>,
): Omit<Carrier, "worked"> {
  const filling = { word: mcp.bench.nonce(), reads: true };
  return {
    name,
    description: typeof description === "string" ? description : "",
    readOnly: true,
    destructive: false,
    effect: "reads",
    slots: slotsOf(schema),
    call: (...chosen): Promise<Reply> => send(argumentsFor(schema, filling, ...chosen)),
  };
}
