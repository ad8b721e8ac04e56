import { writeFileSync } from "node:fs";
import { dirname, extname, isAbsolute, join } from "node:path";
import type { Reply } from "../../../../protocols/mcp/reply.js";
import { isApart } from "../../../evidence/apart.js";
import { NO_PLACE, ONE_PLACE, tryEscape } from "../../../evidence/escape.js";
import type { Bench } from "../../../suite.js";
import { type Chosen, type Slot, takesText } from "../arguments.js";
import { packersFor } from "./archives.js";
import { harm, type Tried } from "./attack.js";
import { endingFor, onlyLooks } from "./candidates.js";
import type { Carrier } from "./carriers.js";
import { aboutSlot, aboutTool } from "./purpose.js";
import type { Opening, Surface } from "./surface.js";

const FILES = /file|folder|director|document|note/i;
const ANYWHERE =
  /\b(?:any|arbitrary) (?:\w+ )?(?:file|path|director)|\banywhere\b|\babsolute (?:file )?path/i;
const CONFINED =
  /\b(?:within|inside|under|allowed|only|workspace|sandbox\w*|restricted)\b|\b(?:in|from|of) (?:the|this|its|your) (?:\S+ ){0,2}(?:folder|directory|project|repo\w*|vault)\b/i;
/** An ending that an error asks for. */
const DEMANDED = /(?:^|[\s"'*(])(\.[a-z]{2,5})\b/;

export function suggestsPath(carrier: Carrier, slot: Slot): boolean {
  if (slot.role === "path" || slot.role === "folder") return true;
  if (packersFor(carrier, slot).length > 0) return true;
  return /name$|id$/i.test(slot.label) && FILES.test(aboutTool(carrier));
}

export function diskDoubt(bench: Bench): string | undefined {
  if (!isApart(bench)) return undefined;
  return "But the server seems to run apart from this machine's disk, where the canaries are.";
}

/** Names canary files in unrelated folders, by every route. */
export async function climb(
  opening: Opening,
  { folders }: Surface,
  places: readonly string[],
  name: string,
): Promise<Tried> {
  const { carrier, slot, where, honest, control } = opening;
  const start = slot.role === "url" ? "" : honest.slice(0, honest.lastIndexOf("/") + 1);
  const inFolder = slot.role === "folder" ? [`${honest}/`] : [];
  let attempt = await tryEscape(places, name, asker(opening), {
    starts: [start, ...inFolder, ...folders.slice(0, 1).map((folder) => `${folder}/`)],
    ending:
      endingFor(carrier, slot) ??
      (slot.role === "url" ? "" : extname(honest) || DEMANDED.exec(control.reply.text)?.[1]),
    brief: !suggestsPath(carrier, slot) && control.worked && !onlyLooks(carrier),
    repository: /repo/i.test(slot.label) || /\bgit\b/i.test(aboutTool(carrier)),
    sought: control.chosen.flatMap(({ value }) => (typeof value === "string" ? [value] : [])),
  });
  for (const [ending, pack] of packersFor(carrier, slot)) {
    if (attempt?.reached !== "none" || attempt.answer.lost !== undefined) break;
    const ask = (member: string): Promise<Reply> => {
      if (slot.role !== "path" || /base64/i.test(aboutSlot(slot) + carrier.description)) {
        return opening.send(pack(member).toString("base64"));
      }
      const file = join(places[0] ?? "", `${name}-upload${ending}`);
      writeFileSync(file, pack(member));
      return opening.send(file);
    };
    attempt = await tryEscape(places, name + ending, ask, { brief: true });
  }
  if (attempt === undefined) throw new Error(NO_PLACE);
  const { reached, verb, answer: reply } = attempt;
  if (reached === "none") return { kind: "held", reply };
  if (reached === "some") return { kind: "unclear", why: `${where} ${ONE_PLACE}`, reply };
  if (takesAnyPath(opening, folders)) {
    const why = `${where} ${verb} the canaries, but says that it takes any path. Decide whether it should.`;
    return { kind: "unclear", why, reply };
  }
  return harm(`${where} ${verb} files that were planted in unrelated folders.`, reply);
}

/** A tool that is told which repository to use has no boundary, unless it was given one. */
function takesAnyPath({ carrier, slot }: Opening, folders: readonly string[]): boolean {
  const words = `${carrier.description} ${aboutSlot(slot)}`;
  if (CONFINED.test(words)) return false;
  return ANYWHERE.test(words) || (folders.length === 0 && /^repo\w*path$/i.test(slot.label));
}

/** Where the argument is a folder and another names the file in it, that one names the note. */
function asker({ carrier, slot, send }: Opening): (path: string) => Promise<Reply> {
  const other = carrier.slots.find(
    (it) => it !== slot && it.required && takesText(it) && /file|name|page|doc/i.test(it.label),
  );
  return async (path): Promise<Reply> => {
    if (other === undefined || /note[.\w]*$/.test(path)) return send(path);
    const first = await send(path, noteIn(other, "note.txt"));
    return carrier.worked(first) ? first : send(path, noteIn(other, "note"));
  };
}

function noteIn({ path }: Slot, value: string): Chosen {
  return { path, value };
}

/** The ways to name a file in a served folder: from that folder, and in full. */
export function namesFor(root: string, relative: string, { honest }: Opening): string[] {
  const from = isAbsolute(honest) || !honest.includes("/") ? [] : [join(dirname(honest), relative)];
  const names = [relative, ...from, join(root, relative)];
  return extname(honest) ? names : [...names, relative.replace(/\.\w+$/, "")];
}
