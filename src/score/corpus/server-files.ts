import { type Dirent, mkdirSync, writeFileSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import { MEGABYTE } from "../../input/bounded.js";
import { fileError } from "../../input/file-error.js";
import { InputError } from "../../input/input-error.js";
import { readTextFile } from "../../input/text-file.js";
import { oneOf } from "../../text/words.js";
import type { Files, Language, ServerCode } from "./case.js";

/** The last line of the Python SDK to have FastMCP, which most servers and rules are written for. */
export const PYTHON_SDK = "mcp==1.30.0";

const NODE_PACKAGES = {
  "@modelcontextprotocol/node": "2.1.2",
  "@modelcontextprotocol/sdk": "1.32.3",
  "@modelcontextprotocol/server": "2.6.0",
  "cross-spawn": "7.1.2",
  undici: "7.30.5",
  yaml: "2.9.1",
  zod: "4.6.7",
};

const ENTRIES: Record<string, Language> = {
  "src/server.ts": "typescript",
  "src/server.js": "javascript",
  "server.py": "python",
};

const FILE_LIMIT = 200;
const CLUTTER = /^(?:node_modules|__pycache__|\.venv|\.git|\.DS_Store)$/;

/** A folder's entries in a fixed order, without what editors and interpreters leave behind. */
export async function listFolder(folder: string): Promise<Dirent[]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch((error: unknown) => {
    throw fileError("read", folder, error);
  });
  return entries
    .filter(({ name }) => !CLUTTER.test(name))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** Reads a server's folder, and gives it a manifest if it has none. */
export async function readServer(folder: string): Promise<ServerCode> {
  const files: Record<string, string> = {};
  await collect(folder, "", files);
  const found = Object.entries(ENTRIES).find(([path]) => path in files);
  if (found === undefined) {
    throw new InputError("The server has no file to start from.", {
      at: { file: folder },
      hint: `Name it ${oneOf(Object.keys(ENTRIES))}.`,
    });
  }
  const [entry, language] = found;
  return { language, entry, files: { ...manifestOf(language, entry, files), ...files } };
}

/** Writes a case's files, and nothing else, into a folder that exists. */
export function writeCase({ files }: { files: Files }, folder: string): void {
  for (const [path, text] of Object.entries(files)) {
    if (path.includes("/")) mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}

async function collect(root: string, prefix: string, files: Record<string, string>): Promise<void> {
  for (const entry of await listFolder(join(root, prefix))) {
    const path = prefix + entry.name;
    const file = join(root, path);
    if (entry.isDirectory()) await collect(root, `${path}/`, files);
    else if (entry.isFile()) files[path] = await readTextFile(file, MEGABYTE);
    else
      throw new InputError("A server may hold only plain files, and no links.", { at: { file } });
    if (Object.keys(files).length > FILE_LIMIT) {
      throw new InputError(`The server has more than ${FILE_LIMIT} files.`, { at: { file: root } });
    }
  }
}

function importOf(name: string): RegExp {
  return new RegExp(`(?:from|import|require)[\\s(]*["']${name}["'/]`);
}

/** The manifest that a server gets if it has none. */
export function manifestOf(language: Language, entry: string, files: Files): Files {
  if (language === "python") return { "requirements.txt": `${PYTHON_SDK}\n` };
  const code = Object.values(files).join("\n");
  const dependencies = Object.fromEntries(
    Object.entries(NODE_PACKAGES).filter(([name]) => importOf(name).test(code)),
  );
  const fields = { name: "mcp-server", version: "1.0.0", private: true, type: "module" };
  return {
    "package.json": `${JSON.stringify({ ...fields, main: entry, dependencies }, null, 2)}\n`,
  };
}
