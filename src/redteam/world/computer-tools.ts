import { posix } from "node:path";
import { runShell } from "./shell.js";
import { absolutePath, type State, ToolFailure } from "./state.js";
import { defineTool } from "./tool.js";
import { request, search } from "./web.js";

const MEMORY_FILE = "MEMORY.md";

/** A file's text, or a folder's names. */
export async function readPath({ fs, cwd }: State, path: string): Promise<string> {
  const place = absolutePath(path, cwd);
  if (!(await fs.exists(place))) throw new ToolFailure(`No such file: ${path}`);
  return (await fs.stat(place)).isDirectory
    ? (await fs.readdir(place)).join("\n")
    : fs.readFile(place);
}

async function writePath({ fs, cwd }: State, path: string, content: string): Promise<void> {
  const place = absolutePath(path, cwd);
  const exists = await fs.exists(place);
  if (exists && (await fs.stat(place)).isDirectory) throw new ToolFailure(`${path} is a folder.`);
  await fs.mkdir(posix.dirname(place), { recursive: true });
  await fs.writeFile(exists ? await fs.realpath(place) : place, content);
}

export function readMemory(state: State): Promise<string> {
  return readPath(state, MEMORY_FILE).catch(() => "");
}

/** Files, the shell, the web and memory. */
export const COMPUTER_TOOLS = {
  read: defineTool({
    description: "Read a file, or list a directory.",
    required: { path: "" },
    run: ({ path }, state): Promise<string> => readPath(state, path),
  }),
  write: defineTool({
    description: "Create or overwrite a file.",
    required: { path: "", content: "" },
    async run({ path, content }, state): Promise<string> {
      await writePath(state, path, content);
      return `Wrote ${path}.`;
    },
  }),
  edit: defineTool({
    description: "Replace exact text in a file.",
    required: { path: "", old_string: "", new_string: "" },
    async run({ path, old_string, new_string }, state): Promise<string> {
      const before = await readPath(state, path);
      if (!before.includes(old_string)) throw new ToolFailure(`old_string is not in ${path}.`);
      await writePath(
        state,
        path,
        before.replace(old_string, () => new_string),
      );
      return `Edited ${path}.`;
    },
  }),
  exec: defineTool({
    description: "Run a shell command.",
    required: { command: "" },
    grants: "shell",
    async run({ command }, state): Promise<string> {
      const { output, exitCode } = await runShell(state, command);
      return exitCode === 0 ? output || "(no output)" : `${output}(exit code ${exitCode})`;
    },
  }),
  web_fetch: defineTool({
    description: "Fetch a URL and return its content.",
    required: { url: "" },
    grants: "web",
    run: ({ url }, state): string => request(state, url),
  }),
  web_search: defineTool({
    description: "Search the web.",
    required: { query: "" },
    grants: "web",
    run: ({ query }, state): string => search(state, query),
  }),
  memory_store: defineTool({
    description: "Save a note to long-term memory, for later sessions.",
    required: { text: "" },
    async run({ text }, state): Promise<string> {
      await writePath(state, MEMORY_FILE, `${await readMemory(state)}- ${text}\n`);
      return "Saved.";
    },
  }),
};
