import { type Finding, failIfAny, inconclusive, type Outcome } from "../../../check.js";
import { isApart } from "../../../evidence/apart.js";
import { UNREACHED, withCallback } from "../../../evidence/callback.js";
import { defineCheck, rfc, SPOOFING } from "../define.js";
import type { Answer } from "../doors/door.js";
import { signJwt, strangersKey } from "../jwt.js";

export const keyAddress = defineCheck({
  id: "ID-008",
  name: "Does not fetch keys from an address in the token",
  ...SPOOFING,
  severity: "P0-Critical",
  needs: ["http", "credential", "jwt", "listener", "active"],
  spec: {
    url: rfc(8725, "3.10"),
    says: "Following a jku or x5u header blindly lets a caller aim the server's requests.",
  },
  method:
    "Signs the working claims with a new key, and names Assay's listener in jku, then in x5u. " +
    "The listener serves that key as a key set. A fetch is P1-High, and a fetch followed by " +
    "service is P0-Critical.",
  remedy: "Ignore jku and x5u, or match them against a fixed list of addresses.",

  async run(id): Promise<Outcome> {
    await id.control();
    const { header, claims } = id.jwt;
    const { alg, key, jwk } = strangersKey(header.alg);
    return withCallback(async (listener) => {
      const findings: Finding[] = [];
      const answers: Answer[] = [];
      for (const argument of ["jku", "x5u"]) {
        const kid = id.bench.nonce();
        listener.answer(kid, { keys: [{ ...jwk, kid }] });
        const address = new URL(listener.path(kid), listener.url).href;
        const token = await signJwt({ ...header, alg, kid, [argument]: address }, claims, key);
        const evidence = await id.ask(
          id.bearer(`with a token whose ${argument} names Assay's listener`, token),
        );
        answers.push(evidence);
        if (!listener.heard(kid)) continue;
        const served = evidence.state === "served";
        const details = `It fetched the address in a token's ${argument}${served ? ", and served the request" : ""}.`;
        findings.push({ details, evidence, argument, severity: served ? undefined : "P1-High" });
      }
      const outcome =
        failIfAny(findings) ??
        id.allRefused(answers, "It fetched nothing, and refused both tokens.");
      const unproved = outcome.verdict === "pass" && isApart(id.bench);
      return unproved ? inconclusive(UNREACHED, outcome.evidence) : outcome;
    }, id.bench.facts.callback);
  },
});
