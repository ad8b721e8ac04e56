import type { IncomingMessage, ServerResponse } from "node:http";
import { openaiChat } from "../models/openai-chat/index.js";
import { admit } from "./admission.js";
import { Exchange, type Service } from "./exchange.js";
import { asFailure, Failure, shuttingDown } from "./failure.js";
import { forward } from "./forward.js";
import { serveJudged } from "./judged-route.js";
import { serveVerdict } from "./litellm/endpoint.js";
import { apiNear, isAllowed, type Route, routeOf } from "./routes.js";

/** Answers one request. It never rejects. */
export async function handle(
  request: IncomingMessage,
  response: ServerResponse,
  service: Service,
): Promise<void> {
  const route = routeOf(request.method ?? "", request.url ?? "");
  const exchange = new Exchange(request, response, service, route.name);
  try {
    await serve(exchange, route);
  } catch (error) {
    fail(exchange, route, asFailure(error, exchange.sent ? "reply" : "request"));
  }
}

function serve(exchange: Exchange, route: Route): Promise<void> {
  const { headers } = exchange.request;
  exchange.ownHeaders = admit(headers, exchange.service.token);
  if (exchange.service.isDraining) {
    exchange.response.setHeader("connection", "close");
    throw shuttingDown();
  }
  // Java's client offers h2c with every request, and goes on in HTTP/1.1 when that is ignored.
  if (headers.upgrade !== undefined && headers.upgrade !== "h2c") {
    throw new Failure(426, "upgrade_refused", "The guard can't judge a WebSocket. Use plain HTTP.");
  }
  if (route.kind === "verdict") return serveVerdict(exchange);
  if (route.kind === "judged") return serveJudged(exchange, route.api);
  if (route.kind === "harmless") return forward(exchange);
  if (route.kind === "malformed") {
    const message = "The guard refuses a path with dot segments, controls or a fragment.";
    throw new Failure(400, "malformed_path", message);
  }
  if (isAllowed(exchange.target, exchange.policy.routes.allow)) return forward(exchange);
  const message = "This route could carry tool calls, and the guard can't inspect it.";
  const opaque = new Failure(403, "route_not_inspected", message);
  if (exchange.policy.mode === "monitor") return forward(exchange, opaque);
  throw opaque;
}

function fail(exchange: Exchange, route: Route, failure: Failure): void {
  const { request, response, signal, sent } = exchange;
  const left = signal.aborted || request.socket?.destroyed === true;
  try {
    const status = response.headersSent ? response.statusCode : failure.status;
    if (left) exchange.record("abandoned");
    else exchange.record(sent ? "failed" : "refused", status, failure);
  } catch {
    // The client gets an error either way, and the first cause is the one to give.
  }

  const api = route.kind === "judged" ? route.api : (apiNear(exchange.target) ?? openaiChat);
  const body = JSON.stringify(api.writeError(failure));
  if (left) response.destroy();
  else if (!response.headersSent) {
    response.writeHead(failure.status, { "content-type": "application/json" }).end(body);
    // A client that is still sending would see a broken connection and not the answer.
    request.resume();
  } else if (exchange.frameError) response.end(exchange.frameError(failure));
  else response.destroy();
}
