import { expect, test } from "vitest";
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
