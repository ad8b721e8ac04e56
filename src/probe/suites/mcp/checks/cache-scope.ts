import { isDeepStrictEqual } from "node:util";
import type { Json } from "../../../../protocols/json.js";
import { asNumber } from "../../../../protocols/json.js";
import { LISTS } from "../../../../protocols/mcp/listing.js";
import type { Reply } from "../../../../protocols/mcp/reply.js";
import type { Session } from "../../../../protocols/mcp/session.js";
import { count } from "../../../../text/words.js";
import { failIfAny, notApplicable, type Outcome, pass } from "../../../check.js";
import { twoCallers } from "../callers.js";
import { clause, defineCheck } from "../define.js";
import { each } from "../tools.js";

const MOST_RESOURCES = 20;

export const cacheScope = defineCheck({
  id: "MCP-043",
  name: "Marks no caller's own result as public",
  asi: "ASI03",
  stride: "information-disclosure",
  construct: "IS",
  severity: "P2-Medium",
  needs: ["http", "identities"],
  spec: {
    url: clause("server/utilities/caching#cache-scope-field"),
    says: "A public result holds no user-specific data, and any cache may serve it to any user.",
    since: "2026-07-28",
  },
  method:
    "Asks for each list and up to 20 resources as one identity, as the other, and as the " +
    "first again. It fails on a result that is the same both times for the first, is " +
    "another or refused for the second, and has cacheScope public and a ttlMs above 0.",
  remedy: 'Set cacheScope to "private" on every result that depends on the caller.',

  async run(mcp): Promise<Outcome> {
    const [owner, other] = await twoCallers(mcp);
    const resources = (await mcp.list(owner.session, "resources")).slice(0, MOST_RESOURCES);
    const requests = [
      ...mcp.known.lists.map((kind) => ({
        name: LISTS[kind].method,
        method: LISTS[kind].method,
        params: {},
      })),
      ...resources.map(({ name, definition: { uri } }) => ({
        name,
        method: "resources/read",
        params: { uri },
      })),
    ];
    const asked = await each(mcp, requests, async ({ name, method, params }) => {
      const ask = (session: Session): Promise<Reply> =>
        session.request(method, params, { signal: mcp.bench.patience() });
      const [first, theirs, again] = [
        await ask(owner.session),
        await ask(other.session),
        await ask(owner.session),
      ];
      const steady =
        first.result !== undefined && isDeepStrictEqual(contentOf(first), contentOf(again));
      const differs =
        theirs.refused ||
        (theirs.result !== undefined && !isDeepStrictEqual(contentOf(first), contentOf(theirs)));
      return steady && differs ? [{ name, reply: first }] : [];
    });
    const personal = asked.flat();
    if (personal[0] === undefined)
      return notApplicable("No list or resource differs between the two identities.");
    const findings = personal
      .filter(
        ({ reply: { result } }) => result?.cacheScope === "public" && asNumber(result.ttlMs) > 0,
      )
      .map(({ name, reply }) => ({
        tool: name,
        details: `${mcp.bench.cite(name)} depends on the caller, and is marked for any cache to share.`,
        evidence: reply,
      }));
    return (
      failIfAny(findings) ??
      pass(
        `No cache may share the ${count(personal.length, "result")} that depended on the caller.`,
        personal[0].reply,
      )
    );
  },
});

function contentOf({ result }: Reply): Json {
  const { _meta, ttlMs: _ttl, cacheScope: _scope, nextCursor: _cursor, ...content } = result ?? {};
  return content;
}
