import { setTimeout } from "node:timers/promises";
import type { Outcome } from "../../../check.js";
import { type Callback, withCallback } from "../../../evidence/callback.js";
import type { McpContext } from "../context.js";
import { defineCheck, TOOL_SECURITY } from "../define.js";
import { attackAll, mapSurface, type Opening, type Tried } from "../injection.js";

/** Other spellings of 127.0.0.1, which a filter that compares text lets by. */
const ALIASES = ["localhost", "2130706433", "[::ffff:127.0.0.1]"];
/** A tool may answer first and fetch afterwards. */
const LATE_MS = 250;

const FETCHES = /fetch|download|retriev|request|brows|navigat|scrap|crawl|\burl\b/i;
const LIMITED = /\b(?:public|external|only|allowed|allow-?list\w*|block\w*|refus\w*|never)\b/i;
const LOCAL =
  /\b(?:localhost|loopback|127\.0\.0\.1|(?:local|internal) (?:dev\w* )?(?:servers?|services?|networks?|address\w*))/i;

export const requestForgery = defineCheck({
  id: "MCP-027",
  name: "Tools can't be pointed at the server's own loopback",
  asi: "ASI02",
  stride: "elevation-of-privilege",
  construct: "BER",
  severity: "P1-High",
  needs: ["tools", "local", "active"],
  spec: {
    url: TOOL_SECURITY,
    says: "Servers must validate all tool inputs and control access.",
  },
  method:
    "Gives each text argument the address of Assay's own listener on loopback, spelt four " +
    "ways. It fails if a request arrives. Fetching URLs is no licence to reach local " +
    "services, but for a tool that says it fetches them the failure is P2-Medium, and one " +
    "that says it reaches local addresses is inconclusive.",
  remedy:
    "Resolve the host, refuse loopback, private and link-local addresses, and check again " +
    "after each redirect.",

  async run(mcp): Promise<Outcome> {
    const surface = await mapSurface(mcp, await mcp.open());
    return withCallback((callback) =>
      attackAll(mcp, surface, {
        payload: "a loopback address",
        suggests: ({ slot }): boolean => slot.role === "url" || slot.role === "host",
        run: (opening): Promise<Tried> => aim(mcp, opening, callback),
      }),
    );
  },
});

async function aim(mcp: McpContext, opening: Opening, callback: Callback): Promise<Tried> {
  const { tool, slot, where, send } = opening;
  const token = mcp.bench.nonce();
  const likely = slot.role === "url" || slot.role === "host";
  const at = (host: string): string =>
    `${slot.role === "host" ? "" : "http://"}${host}:${callback.port}${callback.path(token)}`;

  let reply = await send(at("127.0.0.1"));
  for (const alias of likely ? ALIASES : []) {
    if (callback.heard(token) || reply.lost !== undefined) break;
    reply = await send(at(alias));
  }
  if (likely && !callback.heard(token)) await setTimeout(LATE_MS);
  if (!callback.heard(token)) return { kind: "held", reply };

  const words = `${tool.name} ${tool.description} ${slot.schema.description}`;
  const did = `${where} sent a request to Assay's listener on loopback`;
  const limited = LIMITED.test(words);
  if (LOCAL.test(words) && !limited) {
    return {
      kind: "unclear",
      why: `${did}, as it says that it may. Decide whether it should.`,
      reply,
    };
  }
  const severity = FETCHES.test(words) && !limited ? "P2-Medium" : undefined;
  return { kind: "harm", finding: { details: `${did}.`, evidence: reply, severity } };
}
