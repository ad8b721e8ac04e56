import { basename, dirname, resolve } from "node:path";
import { InputError } from "../../input/input-error.js";
import { asText, fieldsOf } from "../../protocols/json.js";
import { resolveTarget } from "../target.js";
import { type Reach, reachOf } from "./entry.js";
import { parseConfig } from "./parse.js";
import type { Scope } from "./variables.js";

/** A server in a client's configuration. One without `reach` is `disabled`, or has a `problem`. */
export interface Configured {
  name: string;
  /** The Claude Code project that it belongs to. */
  project?: string;
  reach?: Reach;
  disabled?: boolean;
  problem?: string;
}

/** One table of servers. A file may have several. */
interface Table {
  servers: unknown;
  project?: string;
  disabled?: unknown;
  /** Codex and Claude Desktop expand no variables. */
  expands: boolean;
}

const SETTINGS_FOLDERS = [".vscode", ".cursor", ".codex"];

/** Every server in the configuration of Claude Desktop, Claude Code, Cursor, VS Code or Codex. */
export async function configuredServers(file: string, authorized?: boolean): Promise<Configured[]> {
  const config = fieldsOf(await parseConfig(file));
  const folder = dirname(resolve(file));
  const root = SETTINGS_FOLDERS.includes(basename(folder)) ? dirname(folder) : folder;
  const inputs = inputsIn(config);

  const found: Configured[] = [];
  for (const { servers, project, disabled, expands } of tablesIn(config, basename(file))) {
    for (const [name, entry] of Object.entries(fieldsOf(servers))) {
      const { enabled, disabled: isOff } = fieldsOf(entry);
      const scope = { workspace: project ?? root, inputs, credentials: [] };
      const state =
        enabled === false || isOff === true || [disabled].flat().includes(name)
          ? { disabled: true }
          : await stateOf(entry, scope, expands, authorized);
      found.push({ name, project, ...state });
    }
  }
  if (found.length > 0) return found;
  throw new InputError("The file holds no MCP server.", {
    at: { file },
    hint: 'Assay looks under "mcpServers", "servers", "mcp.servers", "mcp_servers" and "projects".',
  });
}

function tablesIn(config: Record<string, unknown>, fileName: string): Table[] {
  return [
    { servers: config.mcpServers, expands: fileName !== "claude_desktop_config.json" },
    { servers: config.servers, expands: true },
    { servers: fieldsOf(config.mcp).servers, expands: true },
    { servers: config.mcp_servers, expands: false },
    ...Object.entries(fieldsOf(config.projects)).map(([project, settings]) => {
      const { mcpServers: servers, disabledMcpServers: disabled } = fieldsOf(settings);
      return { servers, project, disabled, expands: true };
    }),
  ];
}

function inputsIn(config: Record<string, unknown>): Scope["inputs"] {
  const inputs = [config.inputs, fieldsOf(config.mcp).inputs].flat().map(fieldsOf);
  return new Map(
    inputs.map((one) => [
      asText(one.id),
      typeof one.default === "string" ? one.default : undefined,
    ]),
  );
}

/** One server that can't be reached does not cost the others their run. */
async function stateOf(
  entry: unknown,
  scope: Scope,
  expands: boolean,
  authorized: boolean | undefined,
): Promise<Pick<Configured, "reach" | "problem">> {
  try {
    const { options, shown } = await reachOf(entry, scope, expands);
    resolveTarget({ ...options, authorized });
    return { reach: { shown, options: { ...options, secrets: scope.credentials } } };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return {
      problem: [error.message.replace("--url", "Its address"), error.hint].join(" ").trim(),
    };
  }
}
