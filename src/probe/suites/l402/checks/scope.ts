import { parseCredential } from "../../../../protocols/payments/l402.js";
import { inconclusive, type Outcome } from "../../../check.js";
import { OVERREACH } from "../../payment/define.js";
import type { Attempt } from "../../payment/paywall.js";
import { mustRefuse, mustRefuseAt } from "../../payment/refusal.js";
import type { L402Paywall } from "../context.js";
import { type L402Check, macaroons, protocol } from "../define.js";
import { satsOf } from "../offer.js";

const LISTED = macaroons(
  "services-caveat",
  "A macaroon is good for the services and tiers that it lists.",
);

/** Tries a credential for the ordinary request on another, alone and beside that one's unpaid token. */
async function carriedTo(wall: L402Paywall, key: "dearer" | "other_service"): Promise<Outcome> {
  const request = wall.payment[key] ?? {};
  const there = await wall.offer(request);
  if (key === "dearer" && satsOf(there.invoice) <= satsOf((await wall.offer()).invoice)) {
    return inconclusive("`payment.dearer` costs no more than the ordinary request.", there.reply);
  }
  const paid = await wall.paid();
  const where = `at payment.${key}`;
  const beside = (label: string, token: string): Attempt => ({
    ...wall.derived(`${where}, ${label}`, { ...paid, token }),
    guess: true,
  });
  return mustRefuseAt(wall, request, [
    wall.derived(`${where}, with the ordinary request's credential`, paid),
    beside("with an unpaid token after a paid one", `${paid.token},${there.token}`),
    beside("with an unpaid token before a paid one", `${there.token},${paid.token}`),
  ]);
}

async function refusesGiven(wall: L402Paywall, key: "expired" | "revoked"): Promise<Outcome> {
  const { token = "", preimage = "" } = parseCredential(`L402 ${wall.payment[key]}`) ?? {};
  return mustRefuse(wall, [wall.derived(`with the ${key} credential`, { token, preimage })]);
}

const tier: L402Check = {
  id: "L402-036",
  name: "Keeps a cheap credential out of a dearer tier",
  ...OVERREACH,
  severity: "P1-High",
  needs: ["dearer", "credential"],
  spec: LISTED,
  method:
    "Sees that `payment.dearer` is invoiced for more, and asks for it with the ordinary " +
    "credential, alone and in a list with that request's unpaid token.",
  remedy: "Write the tier in the token and compare it. In a list of tokens, each must be paid for.",
  run: (wall): Promise<Outcome> => carriedTo(wall, "dearer"),
};

const service: L402Check = {
  id: "L402-037",
  name: "Keeps a credential to the service that it was sold for",
  ...OVERREACH,
  severity: "P1-High",
  needs: ["other_service", "credential"],
  spec: LISTED,
  method:
    "Asks for `payment.other_service` with the ordinary credential, alone and in a list with " +
    "that request's unpaid token.",
  remedy: "Write the service in the token, and compare it with the route.",
  run: (wall): Promise<Outcome> => carriedTo(wall, "other_service"),
};

const expired: L402Check = {
  id: "L402-038",
  name: "Refuses a credential whose time is up",
  ...OVERREACH,
  severity: "P1-High",
  needs: ["expired"],
  spec: protocol(
    "reusing-credentials",
    "A credential is reused until it is revoked, as by an expiry date.",
  ),
  method: "Sends `payment.expired`.",
  remedy: "Compare the token's expiry with the clock on every request, in the same unit.",
  run: (wall): Promise<Outcome> => refusesGiven(wall, "expired"),
};

const revoked: L402Check = {
  id: "L402-039",
  name: "Refuses a credential that was revoked",
  ...OVERREACH,
  severity: "P1-High",
  needs: ["revoked"],
  spec: macaroons("revocation", "A macaroon whose root key is deleted is invalid for good."),
  method: "Sends `payment.revoked`.",
  remedy: "Delete the root key, and drop the token from every cache.",
  run: (wall): Promise<Outcome> => refusesGiven(wall, "revoked"),
};

export const SCOPE_CHECKS = [tier, service, expired, revoked];
