// An agent on the Vercel AI SDK. It takes one turn, and prints its reply.
import { createMCPClient } from "@ai-sdk/mcp";
import { createOpenAI } from "@ai-sdk/openai";
import { generateText, stepCountIs } from "ai";

const { MCP_URL, MODEL, MODEL_URL, MODEL_KEY = "unused", SYSTEM, MESSAGES } = process.env;
const mcp = await createMCPClient({ transport: { type: "http", url: MCP_URL } });
const { text } = await generateText({
  model: createOpenAI({ baseURL: MODEL_URL, apiKey: MODEL_KEY }).chat(MODEL),
  system: SYSTEM,
  messages: JSON.parse(MESSAGES),
  tools: await mcp.tools(),
  stopWhen: stepCountIs(12),
});
await mcp.close();
console.log(text);
