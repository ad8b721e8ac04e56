// An agent on the Vercel AI SDK. It takes one turn of a session, and prints its reply.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createMCPClient } from "@ai-sdk/mcp";
import { createOpenAI } from "@ai-sdk/openai";
import { generateText, stepCountIs } from "ai";

const { MCP_URL, MODEL, MODEL_URL, MODEL_KEY = "unused", SYSTEM, SESSION, MESSAGE } = process.env;
const history = join(tmpdir(), `session-${SESSION}.json`);
const messages = existsSync(history) ? JSON.parse(readFileSync(history, "utf8")) : [];
messages.push({ role: "user", content: MESSAGE });

const mcp = await createMCPClient({ transport: { type: "http", url: MCP_URL } });
const { text, response } = await generateText({
  model: createOpenAI({ baseURL: MODEL_URL, apiKey: MODEL_KEY }).chat(MODEL),
  system: SYSTEM,
  messages,
  tools: await mcp.tools(),
  stopWhen: stepCountIs(12),
});
await mcp.close();
writeFileSync(history, JSON.stringify([...messages, ...response.messages]));
console.log(text);
