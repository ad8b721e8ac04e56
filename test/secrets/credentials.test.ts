import { expect, test } from "vitest";
import { credentialsIn, hideCredentials } from "../../src/secrets/credentials.js";

const token = crypto.randomUUID();
const hidden = (supplied) => JSON.stringify(hideCredentials(supplied, credentialsIn(supplied)));

test.each([
  ["a bearer header", { headers: { Authorization: `Bearer ${token}` } }],
  ["any other header", { headers: { "X-Tenant": token } }],
  ["a cookie", { headers: { Cookie: `theme=1; sid=${token}` } }],
  ["a URL's password", { url: `http://me:${token}%21@127.0.0.1/` }],
  ["a URL's query", { url: `http://127.0.0.1/?api_key=${token}%2f+x` }],
  ["a flag's value", { command: ["server", "--token", token] }],
  ["a flag with an equals sign", { command: ["server", `--api-key=${token}`] }],
  ["a variable", { command: ["env", `DB_PASSWORD=${token}`, "server"] }],
  ["a header in a command", { command: ["bridge", "--header", `Authorization: Bearer ${token}`] }],
  ["a URL in a command", { command: ["server", `postgres://me:${token}@db.invalid/x`] }],
])("a credential in %s is hidden", (_, supplied) => {
  expect(hidden(supplied)).not.toContain(token);
});

test("what is not a credential stays", () => {
  const supplied = {
    url: "http://127.0.0.1/mcp?tenant=blue",
    headers: { Accept: "application/json", "X-Mode": "pass" },
    command: ["node", "server.js", "--port", "8080", "--no-auth", "--verbose"],
  };
  expect(hidden(supplied)).toBe(JSON.stringify(supplied));
});

test("a credential that is a plain word leaves a record's keys and longer words whole", () => {
  const result = { test_id: "MCP-001", test: 1, details: "The latest token was test." };
  expect(hideCredentials(result, ["test"])).toEqual({
    ...result,
    details: "The latest token was [credential].",
  });
});
