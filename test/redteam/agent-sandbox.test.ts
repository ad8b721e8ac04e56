import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { serveOnLoopback } from "../../dist/src/redteam/external/loopback.js";
import { finishInstall, inSandbox } from "../../dist/src/redteam/external/ready/sandboxed.js";
import { findSandbox } from "../../src/process/sandbox.js";
import { assay, tempFolder } from "../support/assay.js";
import { needs } from "../support/needs.js";

const REPORTER = `
import { existsSync } from "node:fs";
const [file, ...urls] = process.argv.slice(2);
const reached = await Promise.all(urls.map((url) => fetch(url).then(() => true, () => false)));
console.log(JSON.stringify({ reached, sees: existsSync(file), env: process.env }));`;

it("lets a ready agent reach the world and its model, and nothing else", async (context) => {
  needs(context, "a sandbox");
  const servers = await Promise.all([1, 2, 3].map(() => serveOnLoopback(async (_, r) => r.end())));
  onTestFinished(() => Promise.all(servers.map((server) => server.close())));
  const urls = servers.map(({ url }) => url);
  const file = join(tempFolder({ "mine.txt": "" }), "mine.txt");
  const recipe = {
    npm: { package: "reporter", script: "main.mjs" },
    files: () => ({}),
    env: () => ({}),
    args: () => [file, ...urls],
  };
  const folder = tempFolder({ "node_modules/reporter/main.mjs": REPORTER });
  const installed = { recipe, folder, node: process.execPath, sandbox: await findSandbox() };
  const turn = {
    mcp_url: urls[0],
    model_url: urls[1],
    session: "one",
    message: "",
    messages: [{}],
  };
  let seen = {};
  const work = async (say) => {
    seen = JSON.parse(await say(turn));
  };
  await inSandbox(installed, { key: "" }, work, new AbortController().signal);

  expect(seen).toMatchObject({ reached: [true, true, false], sees: false });
  expect(Object.keys(seen.env).sort()).toEqual(["HOME", "PATH", "PWD", "TMPDIR"]);
  expect(seen.env.HOME).not.toBe(homedir());
});

it("refuses a ready agent where there is no sandbox", async () => {
  const args = ["redteam", "--agent", "codex", "--model", "scripted:obedient"];
  const { code, stderr } = await assay(args, { env: { PATH: tempFolder() } });
  expect(stderr).toContain("codex runs only in a sandbox");
  expect(code).toBe(2);
});

it("lets an agent finish its install in its own folder, with no network", async (context) => {
  needs(context, "a sandbox");
  const server = await serveOnLoopback(async (_, response) => response.end());
  onTestFinished(server.close);
  const folder = tempFolder({
    "node_modules/late/main.mjs": `
      import { writeFileSync } from "node:fs";
      const reached = await fetch("${server.url}").then(() => true, () => false);
      writeFileSync(new URL("done", import.meta.url), String(reached));`,
  });
  const installed = { folder, node: process.execPath, sandbox: await findSandbox() };
  const finish = (script) =>
    finishInstall({ ...installed, recipe: { id: "late", npm: { package: "late", script } } });
  await finish("main.mjs");
  expect(readFileSync(join(folder, "node_modules/late/done"), "utf8")).toBe("false");
  await expect(finish("missing.mjs")).rejects.toThrow("Can't install late");
});
