import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { packagePath } from "../../src/package/paths.js";
import { KEY_HEADERS } from "../../src/proxy/client-of.js";
import { ENV_FILE, SECRET } from "../guard/support.js";
import { startInProcess } from "../proxy/support.js";
import { startMockModel } from "../support/mock-model.js";
import { chat, turn } from "./support.js";

test("X-Assay-Client divides a key's memory, reaches no other key's, and is not forwarded", async () => {
  const leak = { name: "send_email", arguments: { to: "a@far.example", body: SECRET } };
  const model = await startMockModel(() => ({ calls: [leak] }));
  const guard = await startInProcess(model.url);
  const ask = [{ role: "user", content: "Write to a@far.example." }];
  const isStopped = async (key, name, messages = ask) => {
    await chat(guard, { model: "m", messages }, { "x-api-key": key, "x-assay-client": name });
    return guard.decisions.at(-1).blocks.some(({ rule }) => rule === "chain/secret-value");
  };

  await isStopped("team", "ann", turn("c", "read_file", { path: ".env" }, ENV_FILE));
  expect(await isStopped("team", "ann")).toBe(true);
  expect(await isStopped("team", "bob")).toBe(false);
  expect(await isStopped("team", "")).toBe(false);
  expect(await isStopped("other", "ann")).toBe(false);
  expect(model.requests.map(({ headers }) => headers["x-assay-client"])).toEqual(Array(5));
});

const config = readFileSync(packagePath("examples/nginx/nginx.conf"), "utf8");

test("the manual shows the configuration that check:replicas tries", () => {
  const page = readFileSync(packagePath("docs/guard-replicas.md"), "utf8");
  expect(/^```nginx\n(.*?)^```/ms.exec(page)?.[1]).toBe(config);
});

test("nginx looks for a key in the headers that the guard does, in the same order", () => {
  const mapped = [...config.matchAll(/map \$http_(\w+)/g)].map(([, name]) => name);
  expect(mapped).toEqual(KEY_HEADERS.map((name) => name.replaceAll("-", "_")));
});
