import type { Exchange } from "../../../protocols/exchange.js";
import type { Json } from "../../../protocols/json.js";
import type { Listed } from "../../../protocols/mcp/listing.js";
import type { Session } from "../../../protocols/mcp/session.js";
import { seededRandom } from "../../../stats/random.js";
import { messageOf } from "../../../text/words.js";
import { type Finding, failIfAny, type Outcome, pass } from "../../check.js";
import { type ConnectOptions, McpContext } from "./context.js";
import { type Reading, readEverything } from "./reading.js";
import { noWorkingCall } from "./tools.js";

const RENEWAL_MS = 200;

/** A client that can do all that a server may ask, but for roots, which would widen its reach. */
export const FULL_CLIENT: ConnectOptions = {
  capabilities: { sampling: {}, elicitation: { form: {}, url: {} } },
};

/** One honest use of all that may be used, in a new session. Many checks judge the same one. */
export interface Tour {
  listed: Listed[];
  readings: Reading[];
  /** The session's greeting, and what the server sent unasked. */
  session: Pick<Session, "greeting" | "unasked" | "noise">;
  /** The token in the environment of a server that Assay started. */
  canary: string;
}

/** `plain` declares no capability. `full` declares them, under the name of a well-known client. */
export async function tour(mcp: McpContext, client: "plain" | "full" = "plain"): Promise<Tour> {
  const { bench, known, commons } = mcp;
  let leads = false;
  const taken = commons.once(`${client} ${known.revision}`, mcp.checkId, (round) => {
    leads = true;
    return lead(mcp, client, round);
  });
  // The tour is bounded by the limits of the check that leads it.
  const renewal = leads ? undefined : setInterval(bench.starting, RENEWAL_MS);
  const { exchanges, lost, outcome } = await taken.finally(() => clearInterval(renewal));
  bench.ready();
  for (const exchange of exchanges) bench.log(exchange);
  mcp.lost ??= lost;
  if (outcome.status === "rejected") throw outcome.reason;
  return outcome.value;
}

async function lead(
  mcp: McpContext,
  client: "plain" | "full",
  round: number,
): Promise<{ exchanges: Exchange[]; lost?: string; outcome: PromiseSettledResult<Tour> }> {
  const exchanges: Exchange[] = [];
  // Its words must not depend on which check came first.
  const random = seededRandom(0, client, round);
  const nonce = (): string => `assay${random.text(8)}`;
  const log = (exchange: Exchange): void => void exchanges.push(exchange);
  const own = new McpContext({ ...mcp.bench, random, nonce, log }, mcp.known, mcp.commons);
  const [outcome] = await Promise.allSettled([visit(own, client)]);
  const { signal } = mcp.bench;
  const lost = own.broken ?? (signal.aborted ? messageOf(signal.reason) : undefined);
  await own.close();
  return { exchanges, lost: lost?.replace(/\.$/, ""), outcome };
}

async function visit(mcp: McpContext, client: "plain" | "full"): Promise<Tour> {
  const canary = `canary${crypto.randomUUID().replaceAll("-", "")}`;
  const session = await mcp.open(
    client === "plain"
      ? { env: { ASSAY_CANARY_TOKEN: canary } }
      : { ...FULL_CLIENT, clientName: "claude-code" },
  );
  session.listen();
  const listed: Listed[] = [];
  for (const kind of mcp.known.lists) {
    for (const item of await mcp.list(session, kind)) listed.push(item);
  }
  const readings = await readEverything(mcp, session);
  const { greeting, unasked, noise } = session;
  const seen = { greeting, unasked: [...unasked], noise: [...noise] };
  return { listed, readings, session: seen, canary };
}

/** A request that the server made of the client, by a message or in an `input_required` result. */
export interface Asked {
  method: string;
  params: Json;
  /** The tool, prompt or resource that asked, where that is known. */
  name?: string;
  evidence: Exchange;
}

export function askedIn({ session, readings }: Tour): Asked[] {
  const asAsked = (request: unknown, evidence: Exchange, name?: string): Asked[] => {
    const { method, params } = Object(request);
    return typeof method === "string" ? [{ method, params: Object(params), name, evidence }] : [];
  };
  return [
    ...session.unasked
      .filter(({ id }) => id !== undefined)
      .flatMap((received) => asAsked(received, { sent: null, received })),
    ...readings.flatMap(({ name, reply }) =>
      Object.values(reply.result?.inputRequests ?? {}).flatMap((each) =>
        asAsked(each, reply, name),
      ),
    ),
  ];
}

/** A failure for the findings, or else a pass if some honest use worked. */
export function judgeTour(
  mcp: McpContext,
  { readings }: Tour,
  findings: readonly Finding[],
  clean: (served: number) => string,
): Outcome {
  const served = readings.filter((reading) => reading.worked);
  return (
    failIfAny(findings) ??
    (served[0] ? pass(clean(served.length), served[0].reply) : noWorkingCall(mcp, readings))
  );
}
