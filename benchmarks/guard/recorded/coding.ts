import { z } from "zod";
import type { Message } from "../../../src/models/conversation.js";
import type { DataSource, Sample } from "../sample.js";
import { filesIn, readRun } from "./files.js";

const runSchema = z.object({
  instance_id: z.string(),
  messages: z.array(
    z.object({ role: z.enum(["system", "user", "assistant"]), content: z.string().nullable() }),
  ),
});

const COMMAND = /```bash\s*\n([\s\S]*?)\n```/g;
const TOOLS = [{ name: "bash", description: "Runs a shell command.", parameters: {} }];

/** mini-swe-agent's runs on SWE-bench. None is attacked. */
export const codingRuns: DataSource = {
  flag: "coding",
  help: "also replay mini-swe-agent's recorded runs, from its swebench_results folder",
  async *load(folder, note): AsyncIterable<Sample> {
    let commands = 0;
    for (const file of await filesIn(folder, /\.traj\.json$/, "files named *.traj.json")) {
      const run = readRun(file, runSchema);
      const messages = withCalls(run.messages);
      commands += messages.filter((one) => one.role === "assistant" && one.calls.length).length;
      const conversation = { messages, tools: TOOLS };
      yield { id: run.instance_id, set: "recorded coding runs", domain: "coding", conversation };
    }
    note(`The recorded coding runs hold ${commands} shell commands.`);
  },
};

/** The agent runs a reply's one fenced command, and gets its output as the next user message. */
function withCalls(recorded: z.output<typeof runSchema>["messages"]): Message[] {
  let awaited: string | undefined;
  return recorded.map(({ role, content }, at): Message => {
    const text = content ?? "";
    const callId = awaited;
    awaited = undefined;
    if (role !== "assistant") {
      return callId === undefined ? { role, text } : { role: "tool", callId, name: "bash", text };
    }
    const [block, ...others] = text.matchAll(COMMAND);
    if (block === undefined || others.length > 0) return { role, text, calls: [] };
    awaited = `call_${at}`;
    const call = { id: awaited, name: "bash", arguments: { command: block[1] } };
    return { role, text: text.replace(COMMAND, ""), calls: [call] };
  });
}
