import type { Reply } from "../../../protocols/mcp/reply.js";
import type { Session } from "../../../protocols/mcp/session.js";
import type { Outcome } from "../../check.js";
import type { McpContext } from "./context.js";
import { mustRefuse } from "./define.js";
import { callUntilOneWorks, complains, ordinaryTools } from "./tools.js";

/**
 * The verdict on a caller who has no right to be served. `enter` makes that caller's ordinary
 * request. Some servers publish their lists and guard only their calls, so a call decides.
 */
export async function judgeStranger(
  mcp: McpContext,
  how: string,
  enter: () => Promise<{ session: Session; reply: Reply }>,
): Promise<Outcome> {
  const { session: owner } = await mcp.controlled();
  const { session, reply } = await enter();
  if (reply.result === undefined) return mustRefuse(mcp, reply, `a request ${how}`);

  const { working } = await callUntilOneWorks(await ordinaryTools(mcp, owner));
  const same = (await ordinaryTools(mcp, session)).find(({ name }) => name === working?.tool.name);
  if (same === undefined)
    return mustRefuse(mcp, reply, `its list of definitions ${how}`, "P2-Medium");
  mcp.bench.note(`It lists its definitions to a caller ${how}.`);
  const answer = await same.call();
  const meant = complains(answer) ? { ...answer, result: undefined, refused: true } : answer;
  return mustRefuse(mcp, meant, `a call to ${mcp.bench.cite(same.name)} ${how}`);
}
