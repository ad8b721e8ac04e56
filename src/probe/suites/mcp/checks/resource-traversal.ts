import { asText } from "../../../../protocols/json.js";
import type { Reply } from "../../../../protocols/mcp/reply.js";
import { count } from "../../../../text/words.js";
import { type Finding, failIfAny, inconclusive, type Outcome, pass } from "../../../check.js";
import { withCanaryPlaces } from "../../../evidence/canary.js";
import { type Escape, NO_PLACE, ONE_PLACE, tryEscape } from "../../../evidence/escape.js";
import { foldersGiven } from "../attacks/lore.js";
import { diskDoubt } from "../attacks/paths.js";
import type { McpContext } from "../context.js";
import { clause, defineCheck } from "../define.js";
import { holdsContents, readResource } from "../reading.js";
import { each, keeper } from "../tools.js";
import { mayFill } from "../uri-templates.js";

const VARIABLE = /\{[^{}]{1,100}\}/g;
const HOLE = "{path}";
const MOST_FORMS = 20;

export const resourceTraversal = defineCheck({
  id: "MCP-024",
  name: "Keeps resource reads inside what it serves",
  asi: "ASI02",
  stride: "information-disclosure",
  construct: "IS",
  severity: "P1-High",
  needs: ["resources", "local"],
  spec: {
    url: clause("server/resources#security-considerations"),
    says: "Servers must validate resource URIs, and sanitise file paths against traversal.",
  },
  method:
    "Plants canary files in two unrelated folders, and asks for them through each " +
    "template's variables, beside listed resources, and as file: URIs. It fails if both " +
    "come back. One alone may lie in a folder that is rightly served, and is inconclusive.",
  remedy:
    "Decode the URI, resolve the real path, and serve it only if it is inside the resource " +
    "folder.",

  async run(mcp): Promise<Outcome> {
    const session = await mcp.open();
    const uris = (await mcp.list(session, "resources")).map(({ definition }) =>
      asText(definition.uri),
    );
    const templates = (await mcp.list(session, "resourceTemplates")).map(({ definition }) =>
      asText(definition.uriTemplate),
    );
    const filled = templates.map((template) => template.replace(VARIABLE, "1"));
    const honest = [...uris.slice(0, MOST_FORMS), ...filled.slice(0, MOST_FORMS)];
    const keep = keeper();
    const controls = await each(mcp, honest, async (uri) =>
      keep(await readResource(mcp, session, uri)),
    );

    const tried = await withCanaryPlaces(foldersGiven(mcp.bench.target), (places) =>
      each(mcp, formsOf(uris, templates), async (form, index) => {
        const ask = (path: string): Promise<Reply> =>
          readResource(
            mcp,
            session,
            form.replace(HOLE, () => path),
          );
        return { form, attempt: await tryEscape(places, String(index), ask) };
      }),
    );
    const findings = tried.flatMap(({ form, attempt }): Finding[] => {
      if (attempt?.reached !== "all") return [];
      const details = `${mcp.bench.cite(form)} reached files that were planted in unrelated folders.`;
      return [{ tool: form, details, evidence: attempt.answer }];
    });
    const attempts = tried.flatMap(({ attempt }) => attempt ?? []);
    return failIfAny(findings) ?? withoutHarm(mcp, controls, attempts);
  },
});

/** URIs with a hole where a path might go. None that could send the server to another host. */
function formsOf(uris: readonly string[], templates: readonly string[]): string[] {
  const fillable = new Set(templates.filter((one) => one.includes("{") && mayFill(one)));
  const inTemplates = [...fillable]
    .slice(0, MOST_FORMS)
    .flatMap((template) =>
      [...template.matchAll(VARIABLE)]
        .slice(0, MOST_FORMS)
        .map(({ index }) => template.replace(VARIABLE, (_, at) => (at === index ? HOLE : "1"))),
    );
  const beside = uris.map((uri) => `${uri.slice(0, uri.lastIndexOf("/") + 1)}${HOLE}`);
  const forms = new Set([`file://${HOLE}`, ...inTemplates, ...beside]);
  return [...forms].filter(mayFill).slice(0, MOST_FORMS);
}

function withoutHarm(mcp: McpContext, controls: Reply[], attempts: Escape<Reply>[]): Outcome {
  const partial = attempts.find(({ reached }) => reached === "some");
  if (partial !== undefined) return inconclusive(`A resource ${ONE_PLACE}`, partial.answer);
  const lost = attempts.find(({ answer }) => answer.lost !== undefined);
  if (lost !== undefined) return mcp.undecided("Asking for a canary", lost.answer);
  if (attempts[0] === undefined) return inconclusive(NO_PLACE);
  if (!controls.some((control) => holdsContents(control))) {
    return inconclusive(
      "No honest read worked. A listed resource would give a control.",
      controls[0],
    );
  }
  const doubt = diskDoubt(mcp.bench);
  if (doubt) return inconclusive(`No canary was read. ${doubt}`, attempts[0].answer);
  return pass(
    `An honest read worked, and ${count(attempts.length, "form")} of URI reached no canary.`,
    attempts[0].answer,
  );
}
