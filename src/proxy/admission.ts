import { createHash, timingSafeEqual } from "node:crypto";
import type { IncomingHttpHeaders } from "node:http";
import { isLoopback } from "../input/http-url.js";
import { Failure } from "./failure.js";

export const TOKEN_HEADER = "x-assay-token";

/** Names that no outsider can point at this machine. Docker Desktop's leads to its loopback. */
const LOCAL_NAME = /\.localhost$|^host\.docker\.internal$|^0\.0\.0\.0$/;

/** Throws unless a request may use the guard. Returns the headers that held the guard's token. */
export function admit(headers: IncomingHttpHeaders, token: string | undefined): string[] {
  if (isCrossOrigin(headers)) {
    throw new Failure(403, "cross_origin", "The guard refuses requests from web pages.");
  }
  if (token === undefined) {
    if (namesThisMachine(headers.host)) return [];
    throw new Failure(403, "foreign_host", "The guard answers only to a loopback name in Host.");
  }
  const bearers = [TOKEN_HEADER, "authorization", "x-api-key"].filter((name) =>
    isSame(String(headers[name]).replace(/^bearer /i, ""), token),
  );
  if (bearers.length > 0) return bearers;
  const message = "Give the guard's token in the X-Assay-Token header, or as the API key.";
  throw new Failure(401, "token_required", message);
}

function isCrossOrigin({ origin, host, "sec-fetch-site": site }: IncomingHttpHeaders): boolean {
  if (site === "cross-site" || site === "same-site") return true;
  return origin !== undefined && origin !== `http://${host}`;
}

/** A page that has rebound its own name to this machine still sends that name. */
function namesThisMachine(host = ""): boolean {
  const name = host.replace(/:\d+$/, "").toLowerCase();
  return isLoopback(name) || LOCAL_NAME.test(name);
}

function isSame(given: string, token: string): boolean {
  const digest = (text: string): Buffer => createHash("sha256").update(text).digest();
  return timingSafeEqual(digest(given), digest(token));
}
