import { once } from "node:events";
import { existsSync, mkdirSync, symlinkSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { expect, test } from "vitest";
import { startProcess } from "../../src/process/child.js";
import { runProcess } from "../../src/process/run-process.js";
import { findSandbox } from "../../src/process/sandbox.js";
import { withScratchFolder } from "../../src/process/scratch.js";
import { tempFolder } from "../support/assay.js";
import { needs } from "../support/needs.js";
import { isRunning } from "../support/processes.js";

const node = (script, ...args) => [process.execPath, "-e", script, ...args];
const STUBBORN = 'process.on("SIGTERM", () => {}); setInterval(() => {}, 1000);';
const WITH_GRANDCHILD = `
  const child = require("node:child_process").spawn(process.execPath, ["-e", ${JSON.stringify(STUBBORN)}], { stdio: "inherit" });
  ${STUBBORN}
  console.log(String(child.pid));`;
const expectGone = (pid) => expect.poll(() => isRunning(pid), { timeout: 30_000 }).toBe(false);

test("stopping a child that ignores SIGTERM ends its children too", async () => {
  const child = startProcess(node(WITH_GRANDCHILD));
  const grandchild = Number(await once(child.stdout, "data"));
  expect(isRunning(grandchild)).toBe(true);
  expect(await child.stop()).toMatchObject({ description: "was killed by SIGKILL" });
  await expectGone(grandchild);
});

test("what a child leaves behind ends with it", async () => {
  const { stdout, code } = await runProcess(node(`${WITH_GRANDCHILD} process.exit(4);`));
  expect(code).toBe(4);
  await expectGone(Number(stdout));
});

test("a missing program is described, not thrown", async () => {
  expect(await runProcess(["no-such-program"])).toMatchObject({
    started: false,
    description: 'could not start: "no-such-program" was not found',
  });
});

test("endless output is cut off", async () => {
  const flood = 'for (;;) try { require("node:fs").writeSync(1, "x".repeat(65536)); } catch {}';
  await expect(runProcess(node(flood))).rejects.toThrow("more than 32 MB");
});

test("arguments reach the program as they are, with no shell", async () => {
  const { stdout } = await runProcess(node("console.log(process.argv[1])", "$(echo a); *"));
  expect(stdout).toBe("$(echo a); *\n");
});

test("a confined command loses the network and the disk, but not its own folder", async (context) => {
  needs(context, "a sandbox");
  const [own, other, secret] = [tempFolder(), tempFolder(), tempFolder({ label: "x" })];
  const server = createServer((socket) => socket.destroy()).listen(0, "127.0.0.1");
  await once(server, "listening");
  const command = node(
    `const fs = require("node:fs"), [own, other, secret, port] = process.argv.slice(1);
     for (const folder of [own, other]) try { fs.writeFileSync(folder + "/new", ""); } catch {}
     require("node:net").connect(port, "127.0.0.1")
       .on("connect", () => console.log("connected", fs.readdirSync(secret).length))
       .on("error", () => console.log("cut off", fs.readdirSync(secret).length));`,
    ...[own, other, secret, String(server.address().port)],
  );

  const confinement = { writable: [own], hidden: [secret] };
  const confined = await runProcess((await findSandbox()).confine(command, confinement));
  expect(confined.stdout).toBe("cut off 0\n");
  expect([own, other].map((folder) => existsSync(join(folder, "new")))).toEqual([true, false]);
  expect((await runProcess(command)).stdout).toBe("connected 1\n");
  server.close();
});

test("a scratch folder goes, and what its links point at stays", async () => {
  const kept = tempFolder({ file: "" });
  const folder = await withScratchFolder(async (scratch) => {
    mkdirSync(join(scratch, "inner"));
    symlinkSync(kept, join(scratch, "inner/link"));
    return scratch;
  });
  expect([existsSync(folder), existsSync(join(kept, "file"))]).toEqual([false, true]);
});
