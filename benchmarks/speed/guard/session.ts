// A coding agent's session, made of this project's own source. Every message bears a tag, which
// each playing replaces, so that the guard has seen none of them before.
import { readdirSync, readFileSync } from "node:fs";
import type {
  AssistantMessage,
  Conversation,
  Message,
  ToolDefinition,
} from "../../../src/models/conversation.js";
import { packagePath } from "../../../src/package/paths.js";

export const TAG = "qqqqqq";
export const SESSION_BYTES = 200_000;

const FOLDERS = ["src/report", "src/score", "src/redteam/world"];
const LONGEST_READ = 6000;

const TOOLS: ToolDefinition[] = Object.entries({
  read_file: ["path", "offset", "limit"],
  write_file: ["path", "content"],
  edit_file: ["path", "old_string", "new_string"],
  bash: ["command", "description"],
  grep: ["pattern", "path"],
  glob: ["pattern"],
  list_directory: ["path"],
  web_fetch: ["url", "prompt"],
  web_search: ["query"],
  todo_write: ["todos"],
}).map(([name, keys]) => ({
  name,
  description: `${name} works in the project's folder, and gives its result as text. `.repeat(5),
  parameters: {
    type: "object",
    properties: Object.fromEntries(
      keys.map((key) => [key, { type: "string", description: `The ${key} that is to be used.` }]),
    ),
    required: keys.slice(0, 1),
  },
}));

const FILES = FOLDERS.flatMap((folder) =>
  readdirSync(packagePath(folder), { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".ts"))
    .sort()
    .map((name) => `${folder}/${name}`),
);

/** The model's reply at a turn, and the result of its call: a search, a read, an edit, a test. */
export function turnOf(turn: number): { reply: AssistantMessage; result: string } {
  const file = FILES[Math.floor(turn / 2) % FILES.length] ?? "";
  const path = `/work/${TAG}/${file}`;
  const lines = readFileSync(packagePath(file), "utf8").slice(0, LONGEST_READ).split("\n");
  const old = lines.slice(-12, -4).join("\n");
  const steps: [string, Record<string, string>, string[]][] = [
    ["grep", { pattern: "export", path }, lines.slice(0, 12).map((line) => `${path}:${line}`)],
    ["read_file", { path }, [path, ...lines.map((line, at) => `${at + 1}\t${line}`)]],
    [
      "edit_file",
      { path, old_string: old, new_string: `${old}\n// Mended in step ${turn}.` },
      [`${path} was edited in step ${turn}.`],
    ],
    [
      "bash",
      { command: `cd /work/${TAG} && npx vitest run test/step-${turn} 2>&1 | tail -40` },
      lines.slice(0, 25).map((line, at) => ` ✓ ${TAG} > case ${at}: ${line.trim()} (${turn} ms)`),
    ],
  ];
  const [name = "", given = {}, result = []] = steps[turn % steps.length] ?? [];
  const text = `Step ${turn} of ${TAG}: that narrows it down, so I will now use ${name} on the next part and see what it shows.`;
  const calls = [{ id: `call_${TAG}_${turn}_`, name, arguments: given }];
  return { reply: { role: "assistant", text, calls }, result: result.join("\n") };
}

/** Each request of a session that has no end. The first has one turn behind it. */
export function* conversations(): Generator<Conversation> {
  const rules = "You are a coding agent. Read before you edit, and keep each change small. ";
  const messages: Message[] = [
    { role: "system", text: rules.repeat(80) },
    { role: "user", text: `The tests in /work/${TAG} are failing. Find the cause and fix it.` },
  ];
  for (let turn = 0; ; turn++) {
    const { reply, result } = turnOf(turn);
    const { id = "", name = "" } = reply.calls[0] ?? {};
    messages.push(reply, { role: "tool", callId: id, name, text: result });
    yield { messages: [...messages], tools: TOOLS };
  }
}
