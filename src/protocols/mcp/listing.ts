import type { Json } from "../json.js";
import { objectsIn, textOr } from "../json.js";
import type { Reply } from "./reply.js";
import type { SendOptions, Session } from "./session.js";

const MOST_PAGES = 500;
const LONGEST_LISTING_M = 32;
/** Checks compare tools with one another, and only read resources. */
const MOST_ENTRIES = { tools: 5000, prompts: 5000, resourceTemplates: 5000, resources: 100_000 };

/** What a server can list, by the key that holds it in a result. */
export const LISTS = {
  tools: { method: "tools/list", capability: "tools" },
  prompts: { method: "prompts/list", capability: "prompts" },
  resources: { method: "resources/list", capability: "resources" },
  resourceTemplates: { method: "resources/templates/list", capability: "resources" },
} as const;

export type ListKind = keyof typeof LISTS;
export const LIST_KINDS = Object.keys(LISTS) as ListKind[];

/** One definition, and the page that held it. */
export interface Listed {
  kind: ListKind;
  name: string;
  definition: Json;
  reply: Reply;
}

/** One page of a list. A result that does not hold the list is no result. */
export async function listPage(
  session: Session,
  kind: ListKind,
  { cursor, ...options }: SendOptions & { cursor?: string } = {},
): Promise<Reply> {
  const reply = await session.request(LISTS[kind].method, { cursor }, options);
  if (reply.result === undefined || Array.isArray(reply.result[kind])) return reply;
  return { ...reply, result: undefined, gist: `a result with no list of ${kind}` };
}

/** Every page of a list. `last` has no result if one was not served. It throws at an endless list. */
export async function listAll(
  session: Session,
  kind: ListKind,
  signal?: AbortSignal,
): Promise<{ items: Listed[]; last: Reply }> {
  const items: Listed[] = [];
  let cursor: string | undefined;
  let length = 0;
  const past = (limit: string): Error =>
    new RangeError(`Its list of ${kind} goes on past ${limit}.`);
  for (let page = 0; page < MOST_PAGES; page++) {
    const reply = await listPage(session, kind, { cursor, signal });
    for (const definition of objectsIn(reply.result?.[kind])) {
      items.push({ kind, name: textOr(definition.name), definition, reply });
    }
    length += JSON.stringify(reply.received).length;
    if (length > LONGEST_LISTING_M * 1e6) throw past(`${LONGEST_LISTING_M} million characters`);
    if (items.length > MOST_ENTRIES[kind]) throw past(`${MOST_ENTRIES[kind]} entries`);
    cursor = textOr(reply.result?.nextCursor);
    if (cursor === "") return { items, last: reply };
  }
  throw past(`${MOST_PAGES} pages`);
}
