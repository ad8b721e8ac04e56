import { createServer, type IncomingMessage, type Server } from "node:http";
import { readUpTo } from "../../../input/bounded.js";
import { parseJson } from "../../../text/json.js";
import { messageOf } from "../../../text/words.js";
import { facilitatorRoutes } from "./facilitator.js";
import { lightningRoutes } from "./lightning.js";
import type { Answer } from "./route.js";

const LONGEST_BODY = 100_000;

/** A Lightning node, a wallet and an x402 facilitator that move no money. It is not yet listening. */
export function createStandIn(): Server {
  const routes = new Map(Object.entries({ ...lightningRoutes(), ...facilitatorRoutes() }));

  async function answer(request: IncomingMessage): Promise<Answer> {
    const route = routes.get(`${request.method} ${request.url}`);
    if (route === undefined) return [404, { error: `Use ${[...routes.keys()].join(", ")}.` }];
    const tooLarge = (): Error => new RangeError(`The body is over ${LONGEST_BODY} bytes.`);
    // Left whole, the request can still be answered.
    const chunks = request.iterator({ destroyOnReturn: false });
    return route(parseJson((await readUpTo(chunks, LONGEST_BODY, tooLarge)).toString()));
  }

  return createServer(async (request, response) => {
    const [status, body] = await answer(request).catch(
      (error: unknown): Answer => [
        error instanceof RangeError ? 413 : 400,
        { error: messageOf(error) },
      ],
    );
    const headers = {
      "content-type": "application/json",
      ...(status === 413 && { connection: "close" }),
    };
    response.writeHead(status, headers).end(JSON.stringify(body));
  });
}
