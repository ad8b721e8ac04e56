import { once } from "node:events";
import { expect, test } from "vitest";
import { assay, startAssay } from "../support/assay.js";
import { isRunning } from "../support/processes.js";

const guarding = (script: string) => ["guard", "--", process.execPath, "-e", script];

test("passes the rest byte for byte, both ways, and keeps other output off stdout", async () => {
  const lines = [
    '{ "id":12345678901234567890, "jsonrpc":"2.0","method":"ping","x":1.0 }\r\n',
    '{"jsonrpc":"2.0","method":"notifications/progress","params":{"message":"\\u00e9 é"}}\n',
    '{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":12345678901234567890}}\n',
    '[{"jsonrpc":"2.0","id":"s","result":{"roots":[]}}]\n',
  ].join("");
  const echo = 'console.log("Ready"); console.error("a log"); process.stdin.pipe(process.stdout)';
  const { child, ended } = startAssay(guarding(echo));
  child.stdin.end(lines);
  const { code, stdout, stderr } = await ended;
  expect({ code, stdout }).toEqual({ code: 0, stdout: lines });
  expect(stderr).toContain("a log");
  expect(stderr).toContain("it is not JSON");
});

const STUBBORN = `
  const stay = "process.on('SIGTERM', () => {}); setInterval(() => {}, 1000)";
  eval(stay);
  const { pid } = require("child_process").spawn(process.execPath, ["-e", stay]);
  console.log(JSON.stringify({ method: "pids", params: [process.pid, pid] }));`;

test.each([
  ["closes its input", (child) => child.stdin.end()],
  ["sends SIGTERM", (child) => child.kill("SIGTERM")],
])("leaves no process behind when the client %s", async (_, leave) => {
  const { child, seen, ended } = startAssay(guarding(STUBBORN));
  await once(child.stdout, "data");
  const pids = JSON.parse(seen.stdout).params;
  expect(pids.map(isRunning)).toEqual([true, true]);
  leave(child);
  expect((await ended).code).toBe(0);
  await expect.poll(() => pids.map(isRunning), { timeout: 30_000 }).toEqual([false, false]);
});

test.each([
  [guarding("process.exit(7)"), 3, "exited with code 7"],
  [["guard", "--", "no-such-server"], 2, "was not found"],
  [["guard", "--port", "9998", "--", "node"], 2, "--port is not for an MCP server"],
])("%j exits with %i", async (args, code, message) => {
  expect(await assay(args)).toMatchObject({
    code,
    stdout: "",
    stderr: expect.stringContaining(message),
  });
});
