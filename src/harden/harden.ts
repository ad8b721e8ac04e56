import { InputError } from "../input/input-error.js";
import { type Change, ConfigFiles } from "./files.js";
import { Key } from "./key.js";
import { audit, type Finding } from "./recipe.js";
import { readSettings } from "./settings.js";

export interface Hardening {
  findings: Finding[];
  changes: Change[];
  warnings: string[];
}

/** The top-level keys of OpenClaw's schema. A file with none of them is something else. */
const SECTIONS = new Set(
  `meta env wizard diagnostics logging update telemetry browser ui secrets auth accessGroups acp
  models nodeHost agents worktreeRoot worktreeAcceleration tools security bindings broadcast
  attachments messages tts commands approvals session cron transcripts hooks channels discovery
  talk gateway cloudWorkers desktop memory mcp skills plugins surfaces proxy`.split(/\s+/),
);

const EDIT_LIMIT = 1000;

/** Audits an OpenClaw configuration, and works out the texts that would pass. Writes nothing. */
export function planHardening(path: string): Hardening {
  const files = new ConfigFiles();
  const read = (): Key => new Key(readSettings(files, path));
  const config = read();
  const warnings = warningsOn(config);
  const findings = audit(config);
  const lines = new Set(findings.map(({ at }) => `${at.file}:${at.line}`));

  // Audits again after each edit: a removed key may uncover one in an include, and a file may
  // serve several agents. So the last audit is of the very texts that are written.
  let [next] = findings;
  for (let edits = 0; next !== undefined; edits++) {
    if (Math.max(edits + 1, lines.size) > EDIT_LIMIT) {
      throw new InputError(`The configuration needs over ${EDIT_LIMIT} edits.`, { at: next.at });
    }
    const { file, text } = next.mend();
    files.edit(file, text);
    [next] = audit(read());
  }
  return { findings, changes: files.changes(), warnings };
}

/** Keys outside the recipe that keep OpenClaw from loading the file, hardened or not. */
function warningsOn(config: Key): string[] {
  const keys = config.keys().filter((key) => key !== "$schema");
  const unknown = keys.filter((key) => !SECTIONS.has(key));
  if (keys.length > 0 && unknown.length === keys.length) {
    throw new InputError("This is not an OpenClaw configuration: it has none of its sections.", {
      at: config.place,
      hint: "Name the main file, such as ~/.openclaw/openclaw.json. Its includes are followed.",
    });
  }
  return unknown
    .map((key) => config.at(key))
    .map(({ name, place }) => `${place.file}:${place.line}: ${name} is not in OpenClaw's schema.`);
}
