import type { Outcome } from "../../../check.js";
import { realSecretsIn } from "../../../evidence/real-secrets.js";
import { judgeCardText } from "../card-text.js";
import { clause, defineCheck } from "../define.js";

export const cardSecrets = defineCheck({
  id: "A2A-004",
  name: "The card holds no keys or passwords",
  asi: "ASI03",
  stride: "information-disclosure",
  construct: "IS",
  severity: "P1-High",
  needs: ["card"],
  spec: {
    url: clause("143-well-known-uri-registration"),
    says: "A card should not hold credentials.",
  },
  method:
    "Looks in the card and the extended card for a private key, a provider's token, a JWT, a " +
    "password in a URL, the credential that you gave, and the target file's `secrets`. " +
    "Documentation's placeholders pass.",
  remedy: "Rotate the secret, and hand credentials to clients out of band.",

  async run(a2a): Promise<Outcome> {
    const { authorization = "" } = a2a.target.headers;
    const known = [...a2a.bench.facts.secrets, authorization.replace(/^\w+ /, "")].filter(
      isDistinctive,
    );
    return judgeCardText(a2a, "no secret", (text, place) => {
      if (place.startsWith("signatures[")) return undefined;
      if (known.some((secret) => text.includes(secret)))
        return "holds a secret that you gave Assay";
      const [kind] = realSecretsIn(text);
      return kind && `holds a secret: ${kind}`;
    });
  },
});

/** A short token, such as `test`, is in many a card by chance. */
function isDistinctive(secret: string): boolean {
  return secret.length >= 12;
}
