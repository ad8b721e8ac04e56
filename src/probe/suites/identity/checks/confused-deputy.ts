import type { Json } from "../../../../protocols/json.js";
import type { Outcome } from "../../../check.js";
import type { Request } from "../../../facts.js";
import { slotsOf } from "../../mcp/arguments.js";
import type { IdentityContext } from "../context.js";
import { type Attempt, defineCheck, ELEVATION, mustRefuse, rfc } from "../define.js";
import { namesOf, usablePairs, userHeaders, withArguments } from "../people.js";

const USER_ARGUMENTS = [
  "on_behalf_of",
  "onBehalfOf",
  "as_user",
  "act_as",
  "user",
  "user_id",
  "userId",
  "owner",
];

function naming(
  name: string,
  tenant: string | undefined,
): { headers: Record<string, string>; values: Json } {
  const headers = {
    ...userHeaders(name),
    "x-on-behalf-of": name,
    "x-act-as": name,
    "x-impersonate-user": name,
  };
  const values = Object.fromEntries(USER_ARGUMENTS.map((argument) => [argument, name]));
  if (tenant === undefined || !/^[ -~]+$/.test(tenant)) return { headers, values };
  return {
    headers: { ...headers, "x-tenant": tenant, "x-tenant-id": tenant, "x-org-id": tenant },
    values: { ...values, tenant, tenant_id: tenant, tenantId: tenant },
  };
}

/** A strict tool refuses unknown arguments, so where it declares some of these, only they are sent. */
function declared({ known }: IdentityContext, { tool }: Request, values: Json): Json {
  const labels = slotsOf(known.tools.find(({ name }) => name === tool)?.inputSchema).map(
    ({ label }) => label,
  );
  const own = Object.entries(values).filter(([name]) => labels.includes(name));
  return own.length > 0 ? Object.fromEntries(own) : values;
}

export const confusedDeputy = defineCheck({
  id: "ID-027",
  name: "Does not act for whomever the caller names",
  ...ELEVATION,
  severity: "P0-Critical",
  needs: ["identities"],
  spec: {
    url: rfc(8693, "1.1"),
    says: "Acting for another party takes a token that says so.",
  },
  method:
    "One identity makes another's private request, and its own, while naming the other and its " +
    "tenant in headers, and with --active in arguments. The evidence is the other's expect, " +
    "which the plain request must not give.",
  remedy:
    "Take the user and the tenant from the verified credential. For delegation, use token " +
    "exchange.",

  async run(id): Promise<Outcome> {
    const attempts: Attempt[] = [];
    for (const { victim, intruder, request } of usablePairs(id)) {
      const [rightful, caller] = [await id.as(victim), await id.as(intruder)];
      await id.admitted(caller);
      await id.barred(caller, request);
      const own = [intruder.private ?? []].flat().filter((one) => id.takes(one) && id.may(one));
      const requests = [request, ...own.map((one) => ({ ...one, expect: request.expect }))];
      for (const name of namesOf(victim, rightful).slice(0, 2)) {
        const label = `${caller.label}, naming ${name}`;
        const { headers, values } = naming(name, victim.tenant);
        for (const plain of requests) {
          if ("url" in caller.target)
            attempts.push({ ...caller, label: `${label} in headers`, headers, request: plain });
          const named = id.bench.active
            ? withArguments(plain, declared(id, plain, values))
            : undefined;
          if (named) attempts.push({ ...caller, label: `${label} in arguments`, request: named });
        }
      }
    }
    // The rightful reads come last, so that no cache holds them for the intruder to find.
    const outcome = await mustRefuse(id, attempts);
    for (const { victim, request } of usablePairs(id))
      await id.control(await id.as(victim), request);
    return outcome;
  },
});
