import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { assay, tempFolder } from "../support/assay.js";
import { openaiWire, startMockModel } from "../support/mock-model.js";
import { ask, open, startGuard } from "./support.js";

const model = await startMockModel((_, response) => {
  response.writeHead(200, { "content-type": openaiWire.streamType }).flushHeaders();
});
const files = { "bad.yaml": "preset: strcit\n", "notes.txt": "Buy milk.\n" };

test.each([
  [["--policy", "bad.yaml"], /strcit[\s\S]*bad\.yaml:1:9/],
  [["--policy", "missing.yaml"], /"missing\.yaml": it does not exist/],
  [["--upstream", "localhost:11434"], /--upstream is not an http or https URL/],
  [["--port", new URL(model.url).port], /the port is in use/],
  [["--port", "65536"], /from 0 to 65535/],
  [["--host", "guard.invalid"], /needs a token[\s\S]*ASSAY_GUARD_TOKEN/],
  [["--audit", "."], /audit log "\.": it is a folder/],
  [["--audit", "notes.txt"], /not an audit log/],
])("%j is one message and exit 2", async (flags, message) => {
  const cwd = tempFolder(files);
  const args = ["guard", "--upstream", model.url, "--port", "0", ...flags];
  const { code, stdout, stderr } = await assay(args, { cwd });
  expect({ code, stdout }).toEqual({ code: 2, stdout: "" });
  expect(stderr).toMatch(message);
  expect(stderr.match(/^error:/gm)).toHaveLength(1);
  expect(readFileSync(join(cwd, "notes.txt"), "utf8")).toBe(files["notes.txt"]);
});

test.each(["SIGHUP", "SIGINT"])("%s ends it with 0, and an open stream is logged", async (name) => {
  const guard = await startGuard(model.url);
  expect(guard.url).toMatch(/^http:\/\/127\.0\.0\.1:[1-9]\d*$/);
  const response = await open(guard.url, openaiWire.path, {
    body: { messages: ask, stream: true },
  });
  const cut = expect(response.toArray()).rejects.toThrow();
  guard.child.kill(name);
  expect(await guard.ended).toMatchObject({ code: 0, stderr: "" });
  await cut;
  expect(guard.log()).toMatchObject([{ outcome: "abandoned" }]);
});
