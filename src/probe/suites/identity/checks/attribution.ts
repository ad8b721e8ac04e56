import { type Finding, failIfAny, notApplicable, type Outcome, pass } from "../../../check.js";
import { logged } from "../../../evidence/log-watch.js";
import { defineCheck, NCCOE, REPUDIATION } from "../define.js";
import { loggedControl } from "../log-control.js";
import { namesOf, userHeaders } from "../people.js";

export const attribution = defineCheck({
  id: "ID-037",
  name: "Logs each request under its true caller",
  ...REPUDIATION,
  severity: "P2-Medium",
  needs: ["log"],
  spec: {
    url: NCCOE,
    says: "Logging: an agent's actions should be traceable to its identity.",
  },
  method:
    "Makes a request as each identity, with headers that name someone else. The lines that the " +
    "log gains must hold the identity's name, or the subject, email or user name in its token.",
  remedy:
    "Log the subject of the verified credential with every request. If the log has another id " +
    "for a caller, use that as the identity's name.",

  async run(id): Promise<Outcome> {
    const { identities } = id.bench.facts;
    const findings: Finding[] = [];
    let shown: Outcome = notApplicable(
      "It needs `identities`, or a JWT with a subject, to know the caller's name.",
      "--target",
    );
    for (const identity of identities.length > 0 ? identities : [undefined]) {
      const caller = identity ? await id.as(identity) : id.owner;
      const names = namesOf(identity, caller);
      if (names.length === 0) continue;
      const named = (lines: string[]): boolean =>
        lines.some((line) => names.some((name) => line.toLowerCase().includes(name.toLowerCase())));
      const alias = id.bench.nonce();
      const posing = { ...caller, headers: userHeaders(alias) };
      // A target may rightly refuse the headers, and then the plain request is what it must log.
      const served =
        (
          await logged(
            id,
            () => id.ask(posing),
            () => true,
          )
        ).answer.state === "served";
      const evidence = await loggedControl(
        id,
        () => id.control(served ? posing : caller, { ...id.known.ordinary, expect: undefined }),
        named,
      );
      shown = pass("The log names the true caller of each request.", evidence);
      if (named(evidence.lines)) continue;
      const how = evidence.lines.join().includes(alias)
        ? "under the name in a header"
        : "with no name of its caller";
      findings.push({
        details: `It logged a request ${caller.label} ${how}.`,
        evidence,
        argument: identity?.name,
      });
    }
    return failIfAny(findings) ?? shown;
  },
});
