// Loaded first into a Node program that listens on every address and has no flag to say otherwise.
import { Server } from "node:net";

const { listen } = Server.prototype;

Server.prototype.listen = function (this: Server, port: unknown, ...rest: unknown[]): Server {
  if (typeof port !== "number") throw new Error("Only a plain port can be kept to loopback.");
  const callbacks = rest.filter((argument) => typeof argument === "function");
  return Reflect.apply(listen, this, [port, "127.0.0.1", ...callbacks]);
};
