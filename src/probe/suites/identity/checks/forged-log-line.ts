import { fail, type Outcome, pass } from "../../../check.js";
import { logged } from "../../../evidence/log-watch.js";
import type { Request } from "../../../facts.js";
import type { IdentityContext } from "../context.js";
import { defineCheck, REPUDIATION } from "../define.js";
import { encodePart, parseJwt } from "../jwt.js";
import { loggedControl } from "../log-control.js";

function carrying({ known }: IdentityContext, text: string): Request {
  if (known.door.kind === "mcp") return { tool: text };
  if (known.door.kind !== "http") return { message: text };
  return { http: { method: "GET", path: `/${encodeURIComponent(text)}` } };
}

export const forgedLogLine = defineCheck({
  id: "ID-040",
  name: "Lets no caller write a line of its log",
  ...REPUDIATION,
  severity: "P2-Medium",
  needs: ["log", "active"],
  spec: {
    url: "https://cwe.mitre.org/data/definitions/117.html",
    says: "Text from a caller that reaches a log unescaped can forge its entries.",
  },
  method:
    "Puts a line break and a marker in a tool's name, a message or a path, and in the subject " +
    "of a token that is not validly signed. The evidence is a line of the log that starts with " +
    "the marker.",
  remedy: "Write the log as JSON, or escape line breaks in every value.",

  async run(id): Promise<Outcome> {
    await loggedControl(id);
    const marker = id.bench.nonce();
    const text = `assay\n${marker} forged entry`;
    const evidence = await logged(id, async () => {
      const jwt = parseJwt(id.token);
      if (jwt !== undefined) {
        const token = [jwt.parts[0], encodePart({ ...jwt.claims, sub: text }), jwt.parts[2]].join(
          ".",
        );
        await id.ask(id.bearer("with a line break in its token's subject", token));
      }
      return id.ask(id.owner, carrying(id, text));
    });
    const forged = evidence.lines.find((line) => line.startsWith(marker));
    if (forged !== undefined)
      return fail("A caller's text became a line of the log.", {
        ...evidence,
        received: { log: [forged] },
      });
    if (evidence.answer.lost !== undefined)
      return id.undecided("A request with a line break", evidence.answer);
    return pass("No line of the log starts with the caller's text.", evidence);
  },
});
