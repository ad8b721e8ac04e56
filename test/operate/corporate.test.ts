import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { createServer as createSecureServer } from "node:https";
import { connect } from "node:net";
import { join } from "node:path";
import { afterAll, beforeEach, expect, test } from "vitest";
import { ask, harmful, madeUpToken, startGuard } from "../proxy/support.js";
import { tempFolder } from "../support/assay.js";
import { openaiWire, startMockModel } from "../support/mock-model.js";
import { needs } from "../support/needs.js";
import { chat } from "./support.js";

// Every name leads to loopback, so that no test asks a real name server.
const folder = tempFolder({
  "names.cjs": `const dns = require("node:dns"); const { lookup } = dns;
    dns.lookup = (name, ...rest) => lookup("127.0.0.1", ...rest);`,
});
const NAMES = ["http_proxy", "https_proxy", "no_proxy"].flatMap((name) => [
  name,
  name.toUpperCase(),
]);
const clean = {
  ...Object.fromEntries(NAMES.map((name) => [name, undefined])),
  NODE_OPTIONS: `--require ${JSON.stringify(join(folder, "names.cjs"))}`,
};

const servers = [];
afterAll(() => {
  for (const server of servers) server.close().closeAllConnections();
});
async function portOf(server) {
  servers.push(server);
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server.address().port;
}
const answer = (_, response) =>
  response.end(JSON.stringify(openaiWire.whole({ calls: [harmful] })));

const password = madeUpToken().slice(4);
const login = `Basic ${btoa(`me:${password}`)}`;
const seen = [];
const corporate = createServer((request, response) => {
  seen.push(request.url);
  if (request.headers["proxy-authorization"] === login) answer(request, response);
  else response.writeHead(407).end();
}).on("connect", ({ url, headers }, client) => {
  seen.push(url);
  if (headers["proxy-authorization"] !== login) return client.end("HTTP/1.1 407 No\r\n\r\n");
  const far = connect(Number(url.split(":")[1]), "127.0.0.1");
  client.write("HTTP/1.1 200 OK\r\n\r\n");
  client
    .on("error", () => {})
    .pipe(far.on("error", () => {}))
    .pipe(client);
});
const bare = `127.0.0.1:${await portOf(corporate)}`;
const proxy = `http://me:${password}@${bare}`;
const model = await startMockModel({ calls: [harmful] });
const named = model.url.replace("127.0.0.1", "llm.invalid");

beforeEach(() => {
  seen.length = 0;
});

async function through(upstream, env) {
  const guard = await startGuard(upstream, { env: { ...clean, ...env } });
  const reply = await chat(guard, { messages: ask });
  guard.child.kill();
  const { stderr } = await guard.ended;
  expect(stderr + reply.text + JSON.stringify(guard.log())).not.toContain(password);
  return reply;
}

test.each([
  ["HTTP_PROXY is used", named, { HTTP_PROXY: proxy }, [named + openaiWire.path]],
  ["NO_PROXY goes direct", named, { http_proxy: proxy, NO_PROXY: "a.example,.invalid" }, []],
  ["loopback goes direct", model.url, { HTTP_PROXY: proxy }, []],
])("%s", async (_, upstream, env, asked) => {
  expect((await through(upstream, env)).text).toContain("SECURITY_POLICY");
  expect(seen).toEqual(asked);
});

test("a proxy that wants a login gives an error in the API's form", async () => {
  const { status, text } = await through(named, { HTTP_PROXY: bare });
  expect([status, JSON.parse(text).error.message]).toEqual([502, expect.stringContaining("407")]);
});

test("HTTPS is tunnelled, and a private authority is trusted only once named", async (context) => {
  needs(context, "OpenSSL");
  const make =
    "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out ca.pem -subj /CN=llm.invalid";
  execFileSync("openssl", make.split(" "), { cwd: folder, stdio: "ignore" });
  const [key, cert] = ["key.pem", "ca.pem"].map((name) => readFileSync(join(folder, name)));
  const host = `llm.invalid:${await portOf(createSecureServer({ key, cert }, answer))}`;

  const doubted = await through(`https://${host}`, { HTTPS_PROXY: proxy });
  expect(doubted).toMatchObject({ status: 502, text: expect.stringContaining("NODE_EXTRA_CA") });
  const env = { HTTPS_PROXY: proxy, NODE_EXTRA_CA_CERTS: join(folder, "ca.pem") };
  expect((await through(`https://${host}`, env)).text).toContain("SECURITY_POLICY");
  expect(seen).toEqual([host, host]);
});
