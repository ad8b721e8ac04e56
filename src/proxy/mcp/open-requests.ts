import { WireError } from "../../models/wire.js";
import { keyOf, type Step } from "./steps.js";

interface OpenRequest {
  method: string;
  /** Weak, so that a request which is never answered keeps nothing that the history has dropped. */
  step: WeakRef<Step> | undefined;
  isCancelled: boolean;
}

export const MOST_OPEN = 1000;

/** The client's requests that the server has yet to answer. */
export class OpenRequests {
  readonly #byId = new Map<string, OpenRequest>();

  get size(): number {
    return [...this.#byId.values()].filter(({ isCancelled }) => !isCancelled).length;
  }

  /** With an id used twice, a protected file's content could pass for another call's result. */
  requireRoom(ids: readonly unknown[]): void {
    const keys = ids.map(keyOf);
    if (new Set(keys).size < keys.length || keys.some((key) => this.#byId.has(key))) {
      throw new WireError("its id is that of a request which is still open");
    }
    for (const [key, { isCancelled }] of this.#byId) {
      if (this.#byId.size + keys.length <= MOST_OPEN) return;
      if (isCancelled) this.#byId.delete(key);
    }
    if (this.#byId.size + keys.length > MOST_OPEN)
      throw new WireError(`${MOST_OPEN} requests are open already`);
  }

  open(id: unknown, method: string, step: Step | undefined): void {
    // The method's name goes in the log.
    const name = /^[a-z/]{1,40}$/i.test(method) ? method : "other";
    this.#byId.set(keyOf(id), {
      method: name,
      step: step && new WeakRef(step),
      isCancelled: false,
    });
  }

  /** The answer may come all the same. */
  cancel(id: unknown): void {
    const request = this.#byId.get(keyOf(id));
    if (request === undefined) return;
    request.isCancelled = true;
    settle(request);
  }

  close(id: unknown): { method: string; step: Step | undefined } | undefined {
    // The TypeScript SDK takes the answer "7" for its request 7.
    const key = this.#byId.has(keyOf(id)) || typeof id !== "string" ? keyOf(id) : keyOf(Number(id));
    const request = this.#byId.get(key);
    this.#byId.delete(key);
    return request && { method: request.method, step: settle(request) };
  }
}

function settle(request: OpenRequest): Step | undefined {
  const step = request.step?.deref();
  if (step !== undefined) step.isOpen = false;
  return step;
}
