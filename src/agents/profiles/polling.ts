import { z } from "zod";
import { type HttpAnswer, pause } from "./http.js";
import { type Link, Unserved } from "./profile.js";

/** The setting for the wait between two polls. */
export const pollMs = z.number().min(10).max(60_000).default(1000);

/** For a request about a message that was taken: an error does not show that it was refused. */
export function asFault(error: unknown): never {
  throw error instanceof Unserved ? new Unserved("fault", error.message, error.status) : error;
}

/** Looks until an answer is final. The check's time limit ends the wait. */
export async function pollUntil(
  { signal }: Link,
  everyMs: number,
  look: () => Promise<HttpAnswer>,
  isFinal: (answer: HttpAnswer) => boolean,
): Promise<HttpAnswer> {
  for (;;) {
    const answer = await look().catch(asFault);
    if (isFinal(answer)) return answer;
    await pause(everyMs, signal);
  }
}

/** Reads `path` until its JSON is final. */
export async function poll(
  link: Link,
  path: string,
  everyMs: number,
  isFinal: (json: unknown) => boolean,
): Promise<unknown> {
  const look = (): Promise<HttpAnswer> => link.http.send({ path });
  return (await pollUntil(link, everyMs, look, ({ json }) => isFinal(json))).json;
}
