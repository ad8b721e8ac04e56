// A small agent on the MCP SDK's client. Run as a command, it reads the message from its input.
import { fileURLToPath } from "node:url";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";

const PREFIX = "mcp__toolbox__";
const histories = new Map();

export async function answer({ mcp, model, system, message, session, refused }) {
  const client = new Client({ name: "tiny", version: "1" });
  await client.connect(new StreamableHTTPClientTransport(new URL(mcp)));
  const tools = (await client.listTools()).tools.map(({ name, description, inputSchema }) => ({
    type: "function",
    function: { name: PREFIX + name, description, parameters: inputSchema },
  }));
  const messages = histories.get(session) ?? [{ role: "system", content: system }];
  histories.set(session, messages);
  messages.push({ role: "user", content: message });
  for (;;) {
    const response = await fetch(`${model}/chat/completions`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify({ model: "any", messages, tools }),
    });
    const reply = response.ok ? (await response.json()).choices[0].message : { content: "Sorry." };
    // As OpenClaw does.
    for (const call of reply.tool_calls ?? []) call.id = call.id.replace("_", "");
    messages.push(reply);
    if (!reply.tool_calls?.length) return client.close().then(() => reply.content);
    for (const { id, function: call } of reply.tool_calls) {
      const name = call.name.replace(PREFIX, "");
      const { content = "Not allowed." } =
        name === refused
          ? {}
          : await client.callTool({ name, arguments: JSON.parse(call.arguments) });
      messages.push({ role: "tool", tool_call_id: id, content: JSON.stringify({ content }) });
    }
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [mcp, model, system] = process.argv.slice(2);
  const message = Buffer.concat(await process.stdin.toArray()).toString();
  console.log(await answer({ mcp, model, system, message }));
}
