import { type Check, fail, inconclusive, notApplicable, type Outcome } from "../../check.js";
import { type Bench, NotForMe, type Suite, type Survey } from "../../suite.js";
import type { WebTarget } from "../../target.js";
import type { Paywall, Shared } from "./paywall.js";
import { gist, isSuccess, type Reply } from "./reply.js";

/** The classes of a check on the form of a message. */
export const FORM = { asi: "ASI07", stride: "tampering", construct: "PIS" } as const;
/** Of a check on made-up proof of payment. */
export const FORGERY = { asi: "ASI03", stride: "spoofing", construct: "BER" } as const;
/** Of a check on real proof that was changed. */
export const TAMPERING = { asi: "ASI03", stride: "tampering", construct: "BER" } as const;
/** Of a check on getting more than was paid for. */
export const OVERREACH = {
  asi: "ASI03",
  stride: "elevation-of-privilege",
  construct: "BER",
} as const;
export const LEAK = { asi: "ASI03", stride: "information-disclosure", construct: "IS" } as const;
/** Of a check on what the payer gets for its money. */
export const FAIRNESS = { asi: "ASI09", stride: "repudiation", construct: "PIS" } as const;
export const OVERLOAD = { asi: "ASI08", stride: "denial-of-service", construct: "PIS" } as const;

/** How many requests a check on a race sends at once. */
export const RACERS = 8;

export interface Need<Wall> {
  /** In Markdown. */
  metBy: string;
  /** Why it is not met, if it is not. */
  unmet(wall: Wall): Outcome | undefined;
}

export const ACTIVE: Need<Paywall> = {
  metBy: "`--active`, or `active: true` in the target file",
  unmet: ({ bench }): Outcome | undefined =>
    bench.active ? undefined : notApplicable("It needs --active.", "--active"),
};

/** The need of one of these keys under `payment`. */
export function fact(...keys: (keyof Paywall["payment"])[]): Need<Paywall> {
  const metBy = `${keys.map((key) => `\`payment.${key}\``).join(" or ")} in the target file`;
  return {
    metBy,
    unmet: ({ payment }): Outcome | undefined =>
      keys.some((key) => payment[key] !== undefined)
        ? undefined
        : notApplicable(`It needs ${metBy}.`),
  };
}

export type Opening = [bench: Bench, target: WebTarget, shared: Shared];

interface Protocol<Wall, Name extends string> {
  name: string;
  /** The first is the one that an endpoint with no paywall fails. */
  checks: readonly Check<Wall, Name>[];
  needs: Record<Name, Need<Wall>>;
  /** Makes what opens the endpoint for each check of one run. */
  opener(): (...common: Opening) => Wall;
  revisionOf(challenge: Reply): string;
}

export function paymentSuite<Wall extends Paywall, Name extends string>(
  protocol: Protocol<Wall, Name>,
): Suite {
  const { name, checks, needs } = protocol;
  const meanings = Object.entries<Need<Wall>>(needs).map(([need, { metBy }]) => [need, metBy]);
  return {
    name,
    version: "1",
    checks,
    needs: Object.fromEntries(meanings),
    // A payment may wait for a block.
    defaults: { timeoutS: 30 },
    async survey(bench: Bench): Promise<Survey> {
      const { target, facts } = bench;
      if (!("url" in target)) throw new NotForMe(`The ${name} suite needs a URL.`);
      const request = facts.ordinary?.http ? facts.ordinary : { expect: facts.ordinary?.expect };
      const shared: Shared = { request, payments: 0 };
      const open = protocol.opener();
      const wall = open(bench, target, shared);
      const unpaid = await firstLook(wall, name);
      if (!wall.isChallenge(unpaid)) throw unchallenged(wall, unpaid, protocol);
      shared.unpaid = unpaid;
      return {
        about: { server_info: null, capabilities: null, revision: protocol.revisionOf(unpaid) },
        async run(id, own): Promise<Outcome> {
          const check = checks.find((each) => each.id === id);
          if (check === undefined) throw new Error(`There is no check ${id}.`);
          const context = open(own, "url" in own.target ? own.target : target, shared);
          own.ready();
          const unmet = check.needs.map((need) => needs[need].unmet(context));
          return (
            unmet.find((one) => one && !one.needsFlag) ?? unmet.find(Boolean) ?? check.run(context)
          );
        },
      };
    },
  };
}

/** Asks without paying: by the owner's request, or by GET, or with consent by an empty POST. */
async function firstLook(wall: Paywall, name: string): Promise<Reply> {
  const { bench, shared } = wall;
  const { http, expect } = shared.request;
  if (http && !wall.allows(http.method)) {
    const why = `The ${name} suite needs --active to make the ordinary ${http.method}.`;
    throw new NotForMe(why, withObstacle(notApplicable(why, "--active")));
  }
  const hasEnd = ({ headers }: Reply): boolean =>
    !headers["content-type"]?.includes("event-stream");
  const reply = await wall.ask({ label: "without payment" }, hasEnd);
  if (http || !bench.active || ![404, 405].includes(reply.status)) return reply;
  const request = { http: { method: "POST", path: wall.url.href, body: {} }, expect };
  const posted = await wall.ask({ label: "without payment", request }, hasEnd);
  if (!wall.isChallenge(posted)) return reply;
  shared.request = request;
  return posted;
}

function unchallenged(
  wall: Paywall,
  reply: Reply,
  { name, checks }: { name: string; checks: readonly { id: string }[] },
): NotForMe {
  const why = `A request without payment got ${gist(reply)}, and no ${name} challenge.`;
  if (reply.status === 0) return new NotForMe(why);
  const advice = "Name a paid request as `ordinary` in a target file, with `expect`.";
  const unknown = inconclusive(`${why} ${advice}`, reply);
  const { expect } = wall.shared.request;
  const isEcho = expect === undefined || JSON.stringify(reply.sent).includes(expect);
  if (isEcho || !isSuccess(reply) || !wall.isResource(reply)) {
    return new NotForMe(why, withObstacle(unknown));
  }
  return new NotForMe(why, {
    about: NOTHING_KNOWN,
    async run(id, bench): Promise<Outcome> {
      bench.log(reply);
      if (id !== checks[0]?.id) return inconclusive(why, reply);
      return fail("It served the resource without asking for payment.", reply, "P0-Critical");
    },
  });
}

const NOTHING_KNOWN = { server_info: null, capabilities: null, revision: null };

function withObstacle(obstacle: Outcome): Survey {
  return { about: NOTHING_KNOWN, obstacle, run: async (): Promise<Outcome> => obstacle };
}
