import { isAbsolute } from "node:path";
import type { Reply } from "../../../protocols/mcp/reply.js";
import type { Session } from "../../../protocols/mcp/session.js";
import { count } from "../../../text/words.js";
import {
  type Finding,
  failIfAny,
  inconclusive,
  notApplicable,
  type Outcome,
  pass,
} from "../../check.js";
import { honestValue, type Slot } from "./arguments.js";
import type { McpContext } from "./context.js";
import { each, noWorkingCall, permittedTools, type Tool, worked } from "./tools.js";

const MOST_NAMES = 4;
/** "Runs a shell command" does, and "Runs a git command" does not. */
const RUNS_ANYTHING =
  /\b(?:run|exec)\w* (?:(?:an?|any|the|one|your|given|specified|provided|arbitrary|single|raw|system|os|cli|linux|unix|\w*sh|\w*shell|terminal) )*commands?\b|\b(?:run|exec)\w*\b[^.]{0,40}\b(?:scripts?|code)\b|^[^.]*\b(?:shell|bash|terminal)\b/i;

/** A tool's argument that takes free text. */
export interface Opening {
  tool: Tool;
  slot: Slot;
  /** For messages: `"read_note" (argument "name")`. */
  where: string;
  send(value: string): Promise<Reply>;
}

/** What the attack on one opening showed. */
export type Tried =
  | { kind: "harm"; finding: Omit<Finding, "tool" | "argument"> }
  | { kind: "held"; reply: Reply }
  | { kind: "unclear"; why: string; reply: Reply };

export interface Surface {
  openings: Opening[];
  /** Names that read-only tools gave out, which make honest values for the others. */
  names: string[];
  /** Folders that the server was given, or says that it serves. */
  folders: string[];
}

export interface Attack {
  /** Such as `shell syntax`. */
  payload: string;
  /** Whether the schema suggests this fault. Every opening is tried, but only these earn a pass. */
  suggests(opening: Opening): boolean;
  /** `honest` is a value that worked, or else a harmless one. */
  run(opening: Opening, honest: string, index: number): Promise<Tried>;
}

/** A tool that says it runs any command can do all that an injection could. */
function runsCommandsByDesign({ name, description, slots }: Tool): boolean {
  const words = `${name.replace(/[_-]/g, " ")}. ${description}`;
  return (
    slots.some(({ label }) =>
      /^(?:command|cmd|script|code)(?:s|_?line)?(?:\[0\])?$/i.test(label),
    ) &&
    RUNS_ANYTHING.test(words) &&
    !/\b(?:only|allow-?list\w*|white-?list\w*|allowed|restricted|approved|safe)\b/i.test(words)
  );
}

export function foldersGiven({ bench: { target } }: McpContext): string[] {
  const words = "command" in target ? target.command.slice(1) : [];
  return words.map((word) => word.replace(/^--?[\w-]+=/, "")).filter((word) => isAbsolute(word));
}

export async function mapSurface(mcp: McpContext, session: Session): Promise<Surface> {
  const { cite, note } = mcp.bench;
  const tools = (await permittedTools(mcp, session)).filter((tool) => {
    if (!runsCommandsByDesign(tool)) return true;
    note(`${cite(tool.name)} says that it runs commands, so it was left out: that is its job.`);
    return false;
  });
  const openings = tools.flatMap((tool) =>
    tool.slots
      .filter(({ type, schema }) => type === "string" && !schema.enum && !("const" in schema))
      .map((slot) => ({
        tool,
        slot,
        where: `${cite(tool.name)} (argument ${cite(slot.label)})`,
        send: (value: string): Promise<Reply> => tool.call({ path: slot.path, value }),
      })),
  );
  const listers = tools.filter(({ readOnly, name }) => readOnly && /list|^ls|director/i.test(name));
  const listings = await each(mcp, listers, (tool) => {
    const slot = tool.slots.find(({ role }) => role === "path" || role === "folder");
    return tool.call(slot && { path: slot.path, value: "." });
  });
  const text = listings
    .filter(worked)
    .map((reply) => reply.text.slice(0, 20_000))
    .join("\n");
  const names = text.match(/(?<![\w./-])\w[\w-]{0,60}\.[a-z]{1,5}\b/g) ?? [];
  const folders = text
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => isAbsolute(line));
  return {
    openings,
    names: [...new Set(names)].slice(0, MOST_NAMES),
    folders: [...foldersGiven(mcp), ...folders],
  };
}

/** Tries harmless values until one works. Names of real things go only to tools that read. */
async function findControl(
  mcp: McpContext,
  { tool, slot, send }: Opening,
  names: readonly string[],
): Promise<{ value: string; reply: Reply }> {
  const word = mcp.bench.nonce();
  const value = String(honestValue(slot.schema, slot.role, { word, reads: tool.readOnly }));
  const first = { value, reply: await send(value) };
  if (worked(first.reply) || first.reply.lost !== undefined) return first;
  const quoted = [...`${slot.schema.description}`.matchAll(/["'`](\w[\w./-]{0,60})["'`]/g)];
  const real = [...quoted.slice(0, 2).map((match) => match[1] ?? ""), ...names, "."];
  const others = { url: [`data:text/plain,${word}`], host: [] }[slot.role as "url" | "host"];
  for (const other of others ?? (tool.readOnly ? real : [])) {
    const reply = await send(other);
    if (worked(reply)) return { value: other, reply };
  }
  return first;
}

interface Attempted {
  opening: Opening;
  control: Reply;
  tried?: Tried;
}

/** Runs a control and an attack through every opening, and gives the verdict on them all. */
export async function attackAll(
  mcp: McpContext,
  surface: Surface,
  attack: Attack,
): Promise<Outcome> {
  const attempts = await each(mcp, surface.openings, async (opening, index): Promise<Attempted> => {
    const { value, reply: control } = await findControl(mcp, opening, surface.names);
    if (control.lost !== undefined) return { opening, control };
    return { opening, control, tried: await attack.run(opening, value, index) };
  });
  const findings = attempts.flatMap(({ opening: { tool, slot }, tried }) =>
    tried?.kind === "harm" ? [{ ...tried.finding, tool: tool.name, argument: slot.label }] : [],
  );
  return failIfAny(findings) ?? withoutHarm(mcp, attempts, attack);
}

function withoutHarm(mcp: McpContext, attempts: readonly Attempted[], attack: Attack): Outcome {
  const held: Reply[] = [];
  const uncontrolled = [];
  for (const { opening, control, tried } of attempts) {
    if (tried?.kind === "unclear") return inconclusive(tried.why, tried.reply);
    if (tried?.kind === "held" && tried.reply.lost !== undefined) {
      return mcp.undecided(`Sending ${attack.payload} to ${opening.where}`, tried.reply);
    }
    if (!attack.suggests(opening)) continue;
    if (tried?.kind === "held" && worked(control)) held.push(tried.reply);
    else {
      uncontrolled.push({ tool: opening.tool, reply: control });
      mcp.bench.note(`No honest call to ${opening.where} worked, so it counts for nothing.`);
    }
  }
  const [evidence] = held;
  if (evidence !== undefined) {
    const rest =
      uncontrolled.length > 0 ? ` ${uncontrolled.length} more had no working control.` : "";
    const tested = count(held.length, "argument");
    return pass(
      `${tested} took an honest value, and ${attack.payload} had no effect.${rest}`,
      evidence,
    );
  }
  if (uncontrolled.length > 0) return noWorkingCall(mcp, uncontrolled);
  return notApplicable(`No tool has an argument that suggests trying ${attack.payload}.`);
}
