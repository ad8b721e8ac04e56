import { canDecode } from "./body.js";

export type Headers = Record<string, string | string[] | undefined>;

/** These describe one connection, and a proxy must not pass them on. */
const HOP_BY_HOP = [
  "connection",
  "expect",
  "http2-settings",
  "keep-alive",
  "proxy-authenticate",
  "proxy-authorization",
  "proxy-connection",
  "te",
  "trailer",
  "transfer-encoding",
  "upgrade",
];

/** These describe a body's bytes, and are false of one that was decoded or edited. */
export const OF_THE_BYTES = [
  "content-length",
  "content-encoding",
  "content-md5",
  "content-digest",
  "etag",
];

/** The headers to pass on, less those named. */
export function endToEnd(headers: Headers, dropped: readonly string[] = []): Headers {
  const listed = String(headers.connection)
    .toLowerCase()
    .split(",")
    .map((name) => name.trim());
  const isPassed = (name: string): boolean =>
    !HOP_BY_HOP.includes(name) && !listed.includes(name) && !dropped.includes(name);
  return Object.fromEntries(Object.entries(headers).filter(([name]) => isPassed(name)));
}

/** Keeps the upstream from choosing an encoding that the guard could not read. */
export function acceptingReadable(headers: Headers): Headers {
  if (headers["accept-encoding"] === undefined) return headers;
  const readable = String(headers["accept-encoding"])
    .split(",")
    .filter((entry) => canDecode(entry.replace(/;.*/, "").trim().toLowerCase()));
  return { ...headers, "accept-encoding": readable.join(",").trim() || "identity" };
}
