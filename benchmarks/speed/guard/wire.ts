import type { ModelApi } from "../../../src/models/api.js";
import { conversations, TAG } from "./session.js";

/** A request's bytes, for any tag. */
export type Template = (tag: string) => Buffer;

let tags = 0;

/** One that no session of this run has had. */
export function newTag(): string {
  return `t${(tags++).toString(36).padStart(TAG.length - 1, "0")}`;
}

export function templateOf(body: object): Template {
  const bytes = Buffer.from(JSON.stringify(body));
  const places: number[] = [];
  for (let at = bytes.indexOf(TAG); at >= 0; at = bytes.indexOf(TAG, at + 1)) places.push(at);
  return (tag) => {
    const copy = Buffer.from(bytes);
    const letters = Buffer.from(tag);
    for (const at of places) copy.set(letters, at);
    return copy;
  };
}

/** The requests of a session, up to the last that has no more than `bytes`. */
export function sessionUpTo(bytes: number, api: ModelApi, stream: boolean): Template[] {
  const requests: Template[] = [];
  for (const conversation of conversations()) {
    const request = templateOf(api.writeRequest({ model: "bench", conversation, stream }));
    if (request(TAG).length > bytes) break;
    requests.push(request);
  }
  return requests;
}
