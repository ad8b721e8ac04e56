import { once } from "node:events";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { isLoopback } from "../input/http-url.js";
import { InputError } from "../input/input-error.js";
import { quote } from "../text/printable.js";
import { messageOf } from "../text/words.js";

const LISTEN_CAUSES: Record<string, string> = {
  EADDRINUSE: "the port is in use",
  EACCES: "permission is denied",
  EADDRNOTAVAIL: "that is not an address of this machine",
  ENOTFOUND: "that is not an address of this machine",
};

/** Starts to listen, and returns the guard's address. */
export async function listen(
  server: Server,
  host: string,
  port: number,
  upstream?: URL,
): Promise<string> {
  try {
    await once(server.listen(port, host.replace(/^\[|\]$/g, "")), "listening");
  } catch (error) {
    const cause = LISTEN_CAUSES[(error as NodeJS.ErrnoException).code ?? ""] ?? messageOf(error);
    throw new InputError(`Can't listen on port ${port} of ${quote(host)}: ${cause}.`, {
      hint: "Give another --port or --host. With --port 0, any free port is taken.",
    });
  }
  const { address, family, port: taken } = server.address() as AddressInfo;
  const name = family === "IPv6" ? `[${address}]` : address;
  const isAnywhere = address === "0.0.0.0" || address === "::";
  const isOwnName = [name, "localhost"].includes(upstream?.hostname ?? "");
  if (
    upstream?.port === String(taken) &&
    (isOwnName || (isAnywhere && isLoopback(upstream.hostname)))
  ) {
    throw new InputError("--upstream is the guard's own address.", {
      hint: "Give the model server's address, and point the agent at the guard's.",
    });
  }
  return `http://${name}:${taken}`;
}
