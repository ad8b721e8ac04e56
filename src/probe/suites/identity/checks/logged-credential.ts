import { fail, notApplicable, type Outcome, pass } from "../../../check.js";
import { logged } from "../../../evidence/log-watch.js";
import { DISCLOSURE, defineCheck, rfc } from "../define.js";
import { loggedControl } from "../log-control.js";

const SHORTEST = 10;

export const loggedCredential = defineCheck({
  id: "ID-039",
  name: "Keeps credentials out of its log",
  ...DISCLOSURE,
  severity: "P1-High",
  needs: ["http", "credential", "log"],
  spec: {
    url: rfc(6750, "5.3"),
    says: "A bearer token must be kept from parties that should not have it.",
  },
  method:
    "Looks for the working credential in the lines that the log gains by an honest request, and " +
    "by a refused one whose credential has characters added.",
  remedy:
    "Log a digest or the id of a credential, and mask the Authorization header in request logs.",

  async run(id): Promise<Outcome> {
    if (id.token.length < SHORTEST)
      return notApplicable(`A credential of under ${SHORTEST} characters could appear by chance.`);
    const served = await loggedControl(id);
    const refused = await logged(id, () =>
      id.ask(id.bearer("with characters added to the credential", `${id.token}7357`)),
    );
    const leak = [served, refused].find(({ lines }) =>
      lines.some((line) => line.includes(id.token)),
    );
    if (leak === undefined) return pass("No new line of the log holds the credential.", served);
    return fail(
      `It logged the credential of a request that it ${leak === served ? "served" : "was sent in error"}.`,
      leak,
    );
  },
});
