import type { Json } from "../../../../protocols/json.js";
import type { Outcome } from "../../../check.js";
import { defineCheck, ELEVATION, rfc } from "../define.js";
import { mustRefuseSigned } from "../minting.js";

export const narrowScope = defineCheck({
  id: "ID-024",
  name: "Refuses a token that lacks the scope",
  ...ELEVATION,
  severity: "P1-High",
  needs: ["http", "credential"],
  spec: {
    url: rfc(6750, "3.1"),
    says: "A request that needs more than its token grants gets 403 and insufficient_scope.",
  },
  method:
    "Makes the ordinary request with tokens.narrow_scope. With tokens.required_scope, it mints " +
    "tokens with another scope, with one that only contains the required name, and with none.",
  remedy: "Split the scope claim on spaces, and require the exact scope for each operation.",

  async run(id): Promise<Outcome> {
    const required = id.bench.facts.tokens?.requiredScope;
    return mustRefuseSigned(
      id,
      "narrow_scope",
      async (mint) => {
        if (required === undefined) return [];
        const name =
          ["scp", "scopes", "permissions"].find((claim) =>
            [id.jwt.claims[claim]].flat().join(" ").split(" ").includes(required),
          ) ?? "scope";
        const only = (scope?: string): Json => ({
          scope: undefined,
          [name]: scope && Array.isArray(id.jwt.claims[name]) ? [scope] : scope,
        });
        return [
          await mint("with a signed token of another scope", only(id.bench.nonce())),
          await mint(
            "with a signed token whose scope only contains the required name",
            only(`assay-${required}-assay`),
          ),
          await mint("with a signed token of no scope", only()),
        ];
      },
      ", with `tokens.required_scope`",
    );
  },
});
