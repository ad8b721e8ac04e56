import { Agent, type Dispatcher } from "undici";

/** For calls to a model. A slow one may be silent for longer than undici's five minutes. */
export function modelDispatcher(): Dispatcher {
  return new Agent({ headersTimeout: 0, bodyTimeout: 0 });
}
