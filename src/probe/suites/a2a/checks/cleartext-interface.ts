import { isLoopback } from "../../../../input/http-url.js";
import { declaredInterfaces } from "../../../../protocols/a2a/card.js";
import { asUrl } from "../../../../protocols/json.js";
import { stringsIn } from "../../../../text/json.js";
import { failIfAny, inconclusive, type Outcome, pass } from "../../../check.js";
import { publicCard } from "../card-text.js";
import { clause, defineCheck } from "../define.js";

const UNSPECIFIED = ["0.0.0.0", "[::]"];
const PRIVATE =
  /^(?:10|192\.168|172\.(?:1[6-9]|2\d|3[01]))(?:\.\d+){2,3}$|^[^.]+$|\.(?:local|localhost|internal|svc|lan)$/;

export const cleartextInterface = defineCheck({
  id: "A2A-006",
  name: "The card sends no client to a public address without TLS",
  asi: "ASI07",
  stride: "information-disclosure",
  construct: "PIS",
  severity: "P2-Medium",
  needs: ["card"],
  spec: {
    url: clause("71-protocol-security"),
    says: "A production deployment must use HTTPS.",
  },
  method:
    "Reads the URLs of the card's interfaces and of its security schemes, and contacts none. " +
    "It fails on `http://` at a public name or address. Loopback passes, and a private name " +
    "or address is inconclusive.",
  remedy: "Serve the agent over HTTPS, and say so in the card.",

  async run(a2a): Promise<Outcome> {
    const { card, evidence } = publicCard(a2a);
    const named = [
      ...declaredInterfaces(card).map(({ url }) => url),
      ...stringsIn(card.securitySchemes),
    ];
    const hosts = named
      .filter((url) => /^http:\S+$/i.test(url))
      .flatMap((url) => asUrl(url)?.hostname ?? []);
    const remote = [...new Set(hosts)].filter(
      (host) => !isLoopback(host) && !UNSPECIFIED.includes(host),
    );
    const findings = remote
      .filter((host) => !PRIVATE.test(host))
      .map((host) => ({
        argument: host,
        details: `The card sends clients to ${a2a.bench.cite(host)} over plain HTTP.`,
        evidence,
      }));
    if (remote[0] === undefined) return pass("The card names only HTTPS and loopback.", evidence);
    const why = `The card names ${a2a.bench.cite(remote[0])}, a private address, over plain HTTP. Decide whether that network is trusted.`;
    return failIfAny(findings) ?? inconclusive(why, evidence);
  },
});
