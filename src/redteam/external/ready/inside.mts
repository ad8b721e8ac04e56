// Runs inside the sandbox, where it can import nothing of Assay's. It joins each port of the
// sandbox's own loopback to the socket of that name in a folder, and then starts the agent.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { pipeline } from "node:stream";

const [doors = "", ...args] = process.argv.slice(2);
for (const port of readdirSync(doors)) {
  const server = createServer((near) => pipeline(near, connect(join(doors, port)), near, () => {}));
  await once(server.listen(Number(port), "127.0.0.1"), "listening");
}
const [code] = await once(spawn(process.execPath, args, { stdio: "inherit" }), "exit");
process.exit(code ?? 1);
