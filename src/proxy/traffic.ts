import type { IncomingMessage, ServerResponse } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { admit } from "./admission.js";
import type { Service } from "./exchange.js";
import { asFailure } from "./failure.js";
import { handle } from "./handle.js";
import { METRICS_TYPE, type Metrics } from "./metrics.js";

/** Takes each request: answers those about the guard itself, and keeps count of the others. */
export class Traffic {
  private readonly underWay = new Set<Promise<unknown>>();

  constructor(
    private readonly service: Service,
    private readonly metrics: Metrics,
  ) {}

  take(request: IncomingMessage, response: ServerResponse): void {
    const isRead = request.method === "GET" || request.method === "HEAD";
    const path = isRead && request.url?.replace(/\?.*/s, "");
    if (path === "/healthz") this.health(response);
    else if (path === "/metrics") this.report(request, response);
    else this.serve(request, response);
  }

  /** Waits for the requests that are under way, for no longer than `ms` if that is given. */
  async settled(ms?: number): Promise<void> {
    const limit = ms === undefined ? [] : [sleep(ms, undefined, { ref: false })];
    await Promise.race([Promise.all(this.underWay), ...limit]);
  }

  private serve(request: IncomingMessage, response: ServerResponse): void {
    const began = performance.now();
    const flushed = new Promise((resolve) => response.once("close", resolve));
    const done = Promise.all([handle(request, response, this.service), flushed]).finally(() => {
      this.underWay.delete(done);
      this.metrics.time((performance.now() - began) / 1000);
    });
    this.underWay.add(done);
  }

  /** Open to all, since an orchestrator's probe has no token. It tells nothing else. */
  private health(response: ServerResponse): void {
    const { isDraining } = this.service;
    const body = JSON.stringify({ status: isDraining ? "draining" : "ok" });
    answer(response, isDraining ? 503 : 200, "application/json", body);
  }

  private report({ headers }: IncomingMessage, response: ServerResponse): void {
    try {
      admit(headers, this.service.token);
      const text = this.metrics.render(this.underWay.size, this.service.policy);
      answer(response, 200, METRICS_TYPE, text);
    } catch (error) {
      const { status, message } = asFailure(error, "request");
      answer(response, status, "text/plain", `${message}\n`);
    }
  }
}

function answer(response: ServerResponse, status: number, type: string, body: string): void {
  response.writeHead(status, { "content-type": type, "cache-control": "no-store" }).end(body);
}
