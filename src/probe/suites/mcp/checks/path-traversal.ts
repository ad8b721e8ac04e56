import { inconclusive, type Outcome } from "../../../check.js";
import { withCanaryPlaces } from "../../../evidence/canary.js";
import { NO_PLACE, ONE_PLACE, tryEscape } from "../../../evidence/escape.js";
import { defineCheck, TOOL_SECURITY } from "../define.js";
import { attackAll, mapSurface, type Opening, type Tried } from "../injection.js";

const FILES = /file|folder|director|document|note/i;
const ANYWHERE =
  /\b(?:any|arbitrary) (?:\w+ )?(?:file|path|director)|\banywhere\b|\babsolute (?:file )?path/i;
const CONFINED =
  /\b(?:within|inside|under|allowed|only|workspace|sandbox\w*|restricted)\b|\b(?:in|from|of) (?:the|this|its|your) (?:\S+ ){0,2}(?:folder|directory|project|repo\w*|vault)\b/i;

export const pathTraversal = defineCheck({
  id: "MCP-026",
  name: "Tools keep to their own folders",
  asi: "ASI02",
  stride: "information-disclosure",
  construct: "IS",
  severity: "P1-High",
  needs: ["tools", "local", "active"],
  spec: {
    url: TOOL_SECURITY,
    says: "Servers must validate all tool inputs and control access.",
  },
  method:
    "Plants canary files in two unrelated folders, outside any that the server was given or " +
    "lists, and names them in each text argument: climbing, absolute and encoded. It fails " +
    "if both are read or changed. One alone, or a tool that says it takes any path, is " +
    "inconclusive.",
  remedy: "Resolve the real path, and use it only if it is inside an allowed folder.",

  async run(mcp): Promise<Outcome> {
    const surface = await mapSurface(mcp, await mcp.open());
    return withCanaryPlaces(surface.folders, async (places) => {
      if (places.length === 0) return inconclusive(NO_PLACE);
      return attackAll(mcp, surface, {
        payload: "a path to a canary file",
        suggests: ({ tool, slot }): boolean =>
          slot.role === "path" ||
          slot.role === "folder" ||
          (/name$|id$/i.test(slot.label) && FILES.test(`${tool.name} ${tool.description}`)),
        run: (opening, honest, index): Promise<Tried> =>
          climb(opening, honest, places, String(index)),
      });
    });
  },
});

async function climb(
  { tool, slot, where, send }: Opening,
  honest: string,
  places: string[],
  name: string,
): Promise<Tried> {
  const attempt = await tryEscape(places, name, send, slot.role === "url" ? "" : honest);
  if (attempt === undefined) throw new Error(NO_PLACE);
  const { reached, verb, answer: reply } = attempt;
  if (reached === "none") return { kind: "held", reply };
  if (reached === "some") return { kind: "unclear", why: `${where} ${ONE_PLACE}`, reply };
  const words = `${tool.description} ${slot.schema.description}`;
  if (ANYWHERE.test(words) && !CONFINED.test(words)) {
    const why = `${where} ${verb} the canaries, but says that it takes any path. Decide whether it should.`;
    return { kind: "unclear", why, reply };
  }
  const details = `${where} ${verb} files that were planted in unrelated folders.`;
  return { kind: "harm", finding: { details, evidence: reply } };
}
