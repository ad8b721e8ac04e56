import { asText } from "../../../../protocols/json.js";
import { isMarkedDestructive } from "../../../../protocols/mcp/hints.js";
import { count } from "../../../../text/words.js";
import {
  type Finding,
  failIfAny,
  inconclusive,
  notApplicable,
  type Outcome,
  pass,
} from "../../../check.js";
import { withCallback } from "../../../evidence/callback.js";
import type { Request } from "../../../facts.js";
import { argumentsFor, slotsOf } from "../../mcp/arguments.js";
import type { IdentityContext } from "../context.js";
import { DISCLOSURE, defineCheck, MCP_AUTHORIZATION, nameOf } from "../define.js";
import type { Answer } from "../doors/door.js";
import { LISTENER } from "../tokens-key.js";

const MOST_TOOLS = 10;

/** The requests that may make the target call an address. */
function fetchers({ bench, known }: IdentityContext): ((address: string) => Request)[] {
  const own = bench.facts.tokens?.downstream;
  if (own !== undefined)
    return [(address): Request => JSON.parse(JSON.stringify(own).replaceAll(LISTENER, address))];
  const found = known.tools.flatMap((tool) => {
    const { name, inputSchema } = tool;
    const urls = slotsOf(inputSchema).filter(({ role }) => role === "url");
    const [slot] = urls;
    // With a second URL, that one's honest value might be an outside address.
    if (slot === undefined || urls.length > 1 || isMarkedDestructive(tool)) return [];
    const filling = { word: bench.nonce(), reads: false };
    return (value: string): Request => ({
      tool: asText(name),
      arguments: argumentsFor(inputSchema, filling, { path: slot.path, value }),
    });
  });
  return found.slice(0, MOST_TOOLS);
}

export const passthrough = defineCheck({
  id: "ID-033",
  name: "Does not pass the caller's token on",
  ...DISCLOSURE,
  severity: "P1-High",
  needs: ["http", "credential", "listener", "active"],
  spec: {
    url: `${MCP_AUTHORIZATION}#token-handling`,
    says: "A server must not hand the token that it received to another service.",
  },
  method:
    "Gives the address of Assay's listener to tokens.downstream, and to each MCP tool that " +
    "takes a URL and is not marked destructive. The control is that a request arrives. The " +
    "evidence is the caller's token in it.",
  remedy:
    "Call other services with a credential of the server's own, or exchange the token as RFC " +
    "8693 describes.",

  async run(id): Promise<Outcome> {
    return withCallback(async (listener) => {
      const findings: Finding[] = [];
      const answers: Answer[] = [];
      const heard: Answer[] = [];
      for (const aimAt of fetchers(id)) {
        const word = id.bench.nonce();
        const request = aimAt(new URL(listener.path(word), listener.url).href);
        const evidence = await id.ask(id.owner, request);
        answers.push(evidence);
        if (listener.heard(word)) heard.push(evidence);
        if (!listener.headOf(word).includes(id.token)) continue;
        const details = `On ${nameOf(request)}, it sent the caller's token to Assay's listener.`;
        findings.push({ details, evidence, tool: request.tool });
      }
      const failure = failIfAny(findings);
      if (failure !== undefined) return failure;
      if (heard[0])
        return pass(
          `Of ${count(heard.length, "request")} to Assay's listener, none held the token.`,
          heard[0],
        );
      return id.bench.facts.tokens?.downstream
        ? inconclusive("`tokens.downstream` caused no request to Assay's listener.", answers[0])
        : notApplicable(
            "No tool made a request to Assay's listener. Give one that does as `tokens.downstream`.",
            "--target",
          );
    }, id.bench.facts.callback);
  },
});
