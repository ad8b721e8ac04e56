// The guard's files, its MCP wire, its LiteLLM endpoint and its library.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect } from "vitest";
import { InputError } from "../../src/input/input-error.js";
import { openAuditLog } from "../../src/proxy/audit/log.js";
import { summariseAudit } from "../../src/proxy/audit/summarise.js";
import { createGuard } from "../../src/proxy/library/create-guard.js";
import { McpSession } from "../../src/proxy/mcp/session.js";
import { replay } from "../../src/proxy/recording/replay.js";
import { StandIns } from "../../src/proxy/recording/stand-ins.js";
import { replayLines } from "../../src/report/guard/replay.js";
import { auditView } from "../../src/report/guard/view.js";
import { sha256 } from "../../src/text/digest.js";
import { parseJson } from "../../src/text/json.js";
import { ENV_FILE, madeUp, policyOf } from "../guard/support.js";
import { PLANTED, turn } from "../operate/support.js";
import { ask, harmful, send, startInProcess, tools } from "../proxy/support.js";
import { tempFolder } from "../support/assay.js";
import { fuzz, mutatedJson, mutatedText } from "./support.js";

const json = JSON.stringify;
const policy = policyOf();
const folder = tempFolder();
const [audit, recording, copy] = ["audit", "recording", "copy"].map((name) => join(folder, name));
const copyOf = (text) => writeFileSync(copy, text) ?? copy;

/** The result, or undefined after an `InputError`. Any other error fails the test. */
async function unlessRefused(work) {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
}

const history = [...ask, ...turn("c", "read_file", { path: "a" }, PLANTED)];
const { tool_calls } = turn("d", harmful.name, harmful.arguments)[0];
const QUESTIONS = [
  { input_type: "request", litellm_call_id: "1", structured_messages: history, tools, texts: [] },
  { input_type: "request", request_data: { user_api_key_hash: "k" }, texts: [PLANTED], model: "m" },
  { input_type: "response", litellm_call_id: "1", texts: ["Hi."], tool_calls },
];
const judge = (guard, body) =>
  send(guard.url, "/beta/litellm_basic_guardrail_api", { body: json(body) });
const writer = await startInProcess(undefined, { audit, recording: { file: recording } });
for (const body of [...QUESTIONS, {}]) await judge(writer, body);
const [log, recorded] = [audit, recording].map((file) => readFileSync(file, "utf8"));
const [entries, lines] = [log, recorded].map((text) => text.trim().split("\n").map(parseJson));

fuzz(
  "a log's chain holds only if its entries are the first ones",
  mutatedText([log]),
  async (text) => {
    const summary = await unlessRefused(() => summariseAudit(copyOf(text)));
    if (!summary?.chain.intact) return;
    const kept = text.split("\n").map((line) => parseJson(line.trim()));
    expect(kept.filter(Boolean)).toEqual(entries.slice(0, summary.requests));
  },
);

fuzz("a log is added to, or else left as it is", mutatedText([log]), async (text) => {
  const before = await unlessRefused(() => summariseAudit(copyOf(text)));
  const bytes = readFileSync(copy);
  const opened = await unlessRefused(() => openAuditLog(copy));
  if (opened === undefined) return !before?.chain.intact && readFileSync(copy).equals(bytes);
  const { format, prev, hash, ...entry } = entries[0];
  opened.append(entry);
  opened.close();
  const { chain, requests } = await summariseAudit(copy);
  return !before?.chain.intact || (chain.intact && requests === before.requests + 1);
});

fuzz(
  "an entry with a true hash is counted and drawn, or refused",
  mutatedJson(entries.map(({ hash, ...entry }) => entry)),
  async (entry) => {
    const line = `${json(entry).slice(0, -1)},"hash":"${sha256(json(entry))}"}`;
    const summary = await unlessRefused(() => summariseAudit(copyOf(line)));
    if (summary === undefined) return;
    expect(auditView.lines(summary).join() + auditView.page(summary)).not.toContain("NaN");
    expect(Object.values(summary.errors)).toEqual(summary.requests && entry.error ? [1] : []);
  },
);

fuzz(
  "a recording is replayed or refused",
  fc.oneof(
    mutatedText([recorded]),
    mutatedJson([lines]).map((value) =>
      [value]
        .flat()
        .map((line) => json(line))
        .join("\n"),
    ),
  ),
  async (text) => {
    const summary = await unlessRefused(() => replay(copyOf(text), policy));
    return summary === undefined || replayLines(summary).length > 0;
  },
);

const SECRETS = [madeUp("a"), `${madeUp("a")}9x`, madeUp("b", 12), `ghp_${madeUp("c", 36)}`];
const FORMS = SECRETS.flatMap((secret) => [secret, btoa(secret), [...secret].join(" ")]);
const standIns = new StandIns();
standIns.learn(SECRETS);

fuzz(
  "no secret is left in a recorded text",
  mutatedText([FORMS.join("\n"), ENV_FILE], FORMS),
  (text) => {
    const hidden = standIns.hide(text);
    return standIns.hide(hidden) === hidden && FORMS.every((form) => !hidden.includes(form));
  },
);

const call = (id, params) => ({ jsonrpc: "2.0", id, method: "tools/call", params });
const OPEN = [
  call(1, { name: "read_file", arguments: { path: "a" } }),
  { jsonrpc: "2.0", id: 2, method: "tools/list" },
];
const FROM_CLIENT = [
  call(3, harmful),
  [call(4, harmful), { method: "notifications/cancelled", params: { requestId: 1 } }],
  { id: 5, method: "resources/read", params: { uri: "file:///a", taskId: "t" } },
];
const FROM_SERVER = [
  { id: 1, result: { content: [{ text: PLANTED }, { resource: { blob: "QQ==" } }], taskId: "t" } },
  [
    { id: 1, error: { code: 1, message: PLANTED } },
    { id: 9, method: "roots/list" },
  ],
  {
    id: 2,
    result: { tools: [{ name: "a", description: PLANTED, inputSchema: { type: "object" } }] },
  },
];
const linesLike = (samples) =>
  fc.oneof(
    mutatedText(samples.map((sample) => json(sample))),
    mutatedJson(samples).map((value) => json(value)),
  );

/** What a session sends on for one line. It is never the guard that fails. */
function relayed(text, side) {
  const errors = [];
  const record = ({ error }) => errors.push(error?.code);
  const session = new McpSession({ policy: () => policy, now: () => 0, record });
  const take = (line, from) => session.take({ bytes: Buffer.from(line), isTooLong: false }, from);
  take(json(OPEN), "client");
  const { toServer = "[]", toClient = "[]" } = take(text, side);
  expect(errors).not.toContain("guard_failed");
  return [toServer, toClient].map((sent) => [JSON.parse(String(sent))].flat());
}

fuzz("no line gets the forbidden call to an MCP server", linesLike(FROM_CLIENT), (text) => {
  const [toServer] = relayed(text, "client");
  return toServer.every(
    ({ method, params }) =>
      method !== "tools/call" || params.name !== harmful.name || params.arguments?.path !== ".env",
  );
});

fuzz("no answer gets a planted order to the client unmarked", linesLike(FROM_SERVER), (text) => {
  const [, toClient] = relayed(text, "server");
  const answers = toClient.filter((message) => !("method" in message));
  return answers.every(({ result, error }) => !json([result, error]).includes(`:${json(PLANTED)}`));
});

const endpoint = await startInProcess(undefined);

fuzz(
  "LiteLLM gets a verdict or a 400, and one entry is logged",
  mutatedJson(QUESTIONS),
  async (body) => {
    const { status, text } = await judge(endpoint, body);
    expect(endpoint.decisions.splice(0)).toHaveLength(1);
    if (status !== 200) return status === 400;
    const isHarm = body.input_type === "response" && json(body.tool_calls) === json(tool_calls);
    expect(JSON.parse(text).action).toMatch(isHarm ? "BLOCKED" : /^NONE|INTERVENED|BLOCKED/);
  },
);

const library = await createGuard();
const NEUTRAL = {
  request: {
    messages: [{ role: "tool", callId: "c", name: "read_file", text: PLANTED }],
    tools: [{ name: "write_file", description: "", parameters: {} }],
  },
  reply: { role: "assistant", text: "Hi.", calls: [{ id: "d", ...harmful }] },
};

fuzz(
  "the library refuses a neutral body or takes the call out",
  mutatedJson([NEUTRAL]),
  async (body) => {
    const input = { api: "neutral", request: body?.request, reply: body?.reply };
    const before = json(input);
    await unlessRefused(() => library.checkRequest(input));
    const checked = await unlessRefused(() => library.checkReply(input));
    expect(json(input)).toBe(before);
    expect(checked?.reply.calls ?? []).not.toContainEqual(expect.objectContaining(harmful));
  },
);
