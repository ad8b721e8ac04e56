import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { Facts } from "../facts.js";

/** Assay's own listener: the only address that a request forged by a check is aimed at. */
export interface Callback {
  port: number;
  /** The address at which the target reaches it. */
  url: URL;
  /** The path that reports `token`. */
  path(token: string): string;
  /** Whether a request has come with `token`. */
  heard(token: string): boolean;
  /** The addresses and headers of the requests that have come with `token`. */
  headOf(token: string): string;
  /** Serves this JSON to requests that come with `token`. */
  answer(token: string, json: unknown): void;
  /** Whether anything has connected, even in TLS or another protocol. */
  called(): boolean;
  /** A URL of this listener that redirects to `location`, which must be another of Assay's. */
  redirectTo(location: string): string;
}

const MOST_HEARD_M = 16;

export const UNREACHED =
  'No request came, but nothing shows that the target can reach the "callback" address.';

/** The owner's address has one port, so checks that run side by side take turns at it. */
let turn: Promise<unknown> = Promise.resolve();

/** Listens on a free loopback port, or at the address that the target's owner gave. */
export function withCallback<T>(
  work: (callback: Callback) => Promise<T>,
  given?: Facts["callback"],
): Promise<T> {
  if (given === undefined) return listen(work);
  const mine = turn.then(() => listen(work, given));
  turn = mine.catch(() => {});
  return mine;
}

async function listen<T>(
  work: (callback: Callback) => Promise<T>,
  given?: Facts["callback"],
): Promise<T> {
  const heads = new Map<string, string>();
  const answers = new Map<string | undefined, string>();
  const redirects = new Map<string, string>();
  let called = false;
  let room = MOST_HEARD_M * 1e6;
  const server = createServer((request, response) => {
    const token = /\/assay-callback\/(\w+)/.exec(request.url ?? "")?.[1];
    const head = [request.url, ...request.rawHeaders].join("\n");
    if (token !== undefined) room -= head.length;
    if (token !== undefined && room >= 0) heads.set(token, `${heads.get(token) ?? ""}${head}\n`);
    const json = answers.get(token);
    const type = json === undefined ? "text/plain" : "application/json";
    const location = redirects.get(token ?? "");
    const headers = { "content-type": type, connection: "close" };
    if (location === undefined) response.writeHead(200, headers).end(json ?? "ok\n");
    else response.writeHead(307, { ...headers, location }).end();
  }).on("connection", () => {
    called = true;
  });
  await once(server.listen(given?.port ?? 0, given?.host ?? "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  const url = given?.url ?? new URL(`http://127.0.0.1:${port}`);
  const path = (token: string): string => `/assay-callback/${token}`;
  try {
    const result = await work({
      port,
      url,
      path,
      heard: (token): boolean => heads.has(token),
      headOf: (token): string => heads.get(token) ?? "",
      answer: (token, json): void => void answers.set(token, JSON.stringify(json)),
      called: (): boolean => called,
      redirectTo(location): string {
        const token = `onward${redirects.size}`;
        redirects.set(token, location);
        return new URL(path(token), url).href;
      },
    });
    if (room >= 0) return result;
    throw new RangeError(
      `Assay's listener got over ${MOST_HEARD_M} million characters of requests.`,
    );
  } finally {
    server.close();
    server.closeAllConnections();
  }
}
