// The least that a proxy which reads requests can do. Usage: node bare-proxy.js PORT UPSTREAM
import { Agent, createServer, request } from "node:http";

const [port, upstream = ""] = process.argv.slice(2);
const { hostname, port: upstreamPort } = new URL(upstream);
const agent = new Agent({ keepAlive: true });

createServer({ keepAliveTimeout: 120_000 }, (incoming, outgoing) => {
  const chunks: Buffer[] = [];
  incoming.on("data", (chunk) => chunks.push(chunk));
  incoming.on("end", () => {
    const body = Buffer.concat(chunks);
    JSON.parse(body.toString());
    const { method, url: path, headers } = incoming;
    request({ hostname, port: upstreamPort, method, path, headers, agent }, (reply) => {
      reply.pipe(outgoing.writeHead(reply.statusCode ?? 502, reply.headers));
    })
      .on("error", () => outgoing.destroy())
      .end(body);
  });
}).listen(Number(port), "127.0.0.1");
