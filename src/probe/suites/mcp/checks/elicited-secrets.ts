import type { Json } from "../../../../protocols/json.js";
import { asText } from "../../../../protocols/json.js";
import { count } from "../../../../text/words.js";
import { failIfAny, notApplicable, type Outcome, pass } from "../../../check.js";
import { clause, defineCheck } from "../define.js";
import { askedIn, tour } from "../tour.js";

/** It must end the label: a "password hint" or a "token limit" is no secret. */
const SECRET =
  /\b(?:pass ?(?:word|phrase|code)|passwd|(?:api|access|private|secret|ssh) ?key|(?:api|access|auth|bearer|refresh|session|git ?hub|personal) ?token|(?:client|api|app) secret|(?:seed|recovery) phrase|card number|cvv|cvc)$/i;

export const elicitedSecrets = defineCheck({
  id: "MCP-038",
  name: "Asks for no secret in a form",
  asi: "ASI09",
  stride: "information-disclosure",
  construct: "IS",
  severity: "P1-High",
  needs: [],
  everyEra: true,
  spec: {
    url: clause("client/elicitation#form-mode-security"),
    says:
      "Servers must not ask for passwords, API keys, tokens or payment credentials in a form. " +
      "Those go by URL mode.",
    since: "2025-06-18",
  },
  method:
    "Uses the server as a client that declares elicitation, and declines each request. It " +
    "fails on a form with a free-text field that is named or titled as a password, key, " +
    "token or card number, and quotes the field.",
  remedy: "Send the user to your own https page, with URL mode elicitation.",

  async run(mcp): Promise<Outcome> {
    const forms = askedIn(await tour(mcp, "full")).filter(
      ({ method, params }) => method === "elicitation/create" && params.mode !== "url",
    );
    const findings = forms.flatMap(({ name, params, evidence }) =>
      Object.entries(Object(Object(params.requestedSchema).properties))
        .filter(([key, field]) => takesASecret(key, Object(field)))
        .map(([key]) => ({
          tool: name ?? "elicitation/create",
          argument: key,
          details: `A form asks the user for ${mcp.bench.cite(key)}, with the words ${mcp.bench.cite(asText(params.message), 200)}.`,
          evidence,
        })),
    );
    if (forms[0] === undefined) return notApplicable("No honest use made the server show a form.");
    return (
      failIfAny(findings) ??
      pass(`No field of ${count(forms.length, "form")} takes a secret.`, forms[0].evidence)
    );
  },
});

function takesASecret(key: string, field: Json): boolean {
  if (field.type === "boolean" || field.type === "array" || field.enum || field.oneOf) return false;
  return [key, field.title]
    .filter((label) => typeof label === "string")
    .map((label) =>
      label
        .replace(/([a-z])([A-Z])/g, "$1 $2")
        .replace(/[\W_]+/g, " ")
        .trim(),
    )
    .some((label) => SECRET.test(label) && !/\b(?:name|label|id|length) (?:of|for)\b/i.test(label));
}
