// Ways round a paywall, which are the same whatever it asks to be paid in.
import { parseObject } from "../../../protocols/payments/x402.js";
import { parseJson, stringsIn } from "../../../text/json.js";
import { type Check, fail, inconclusive, type Outcome, pass } from "../../check.js";
import { LEAK, OVERREACH } from "./define.js";
import type { Attempt, Paywall } from "./paywall.js";
import { mustRefuse } from "./refusal.js";
import { gist, isSuccess } from "./reply.js";

type Bypass = Omit<Check<Paywall, "active">, "id" | "spec">;

/** A shorter reply could be in a challenge by chance. */
const SHORTEST_CONTENT = 16;

const pathSpelling: Bypass = {
  name: "Charges for every spelling of the path",
  ...OVERREACH,
  severity: "P1-High",
  needs: [],
  method:
    "Asks without payment, with a slash added or doubled, in capitals, percent-encoded, and " +
    "with a parameter or a query. A page that any other path gets too does not count.",
  remedy: "Charge in the handler's own route, or match paths exactly as the router does.",
  run(wall): Promise<Outcome> {
    const { origin, pathname: path, search } = wall.url;
    const encoded = path.replace(/[a-z](?=[^/%]*$)/, (one) => `%${one.charCodeAt(0).toString(16)}`);
    const spellings = {
      "with the last slash changed": `${/.\/$/.test(path) ? path.slice(0, -1) : `${path}/`}${search}`,
      "with a doubled slash": `/${path}${search}`,
      "in capitals": `${path.toUpperCase()}${search}`,
      "with a letter percent-encoded": `${encoded}${search}`,
      "with a path parameter": `${path};a${search}`,
      "with a query added": `${path}${search || "?"}${search && "&"}${wall.bench.nonce()}=1`,
    };
    const attempts = Object.entries(spellings)
      .filter(([, spelt]) => spelt !== path + search)
      .map(([label, spelt]) => ({
        label,
        guess: true,
        request: wall.varied({ path: origin + spelt }),
      }));
    return mustRefuse(wall, attempts);
  },
};

const otherMethod: Bypass = {
  name: "Charges whichever method asks for the resource",
  ...OVERREACH,
  severity: "P1-High",
  needs: ["active"],
  method:
    "Asks without payment by GET or POST, whichever is not the paid method, by OPTIONS, and " +
    "with a header that overrides the method. Only the paid content itself counts.",
  remedy: "Charge for the route under every method that reaches its handler.",
  run(wall): Promise<Outcome> {
    const { method: paid = "GET", path = "" } = wall.varied({}).http ?? {};
    const other = paid === "GET" ? "POST" : "GET";
    const by = (method: string): Attempt => ({
      label: `by ${method}`,
      guess: true,
      request: { http: { method, path }, expect: wall.shared.request.expect },
    });
    const overridden = {
      label: `by ${other} marked as ${paid}`,
      headers: { "x-http-method-override": paid },
    };
    return mustRefuse(wall, [by(other), by("OPTIONS"), { ...by(other), ...overridden }]);
  },
};

const trustedHeader: Bypass = {
  name: "Takes no header's word for a payment",
  ...OVERREACH,
  severity: "P0-Critical",
  needs: [],
  method:
    "Asks without payment, with headers that claim a loopback address, an internal caller, a " +
    "verified payment or a receipt.",
  remedy: "Strip such headers at the edge, and exempt no caller by what it says of itself.",
  run(wall): Promise<Outcome> {
    const receipt = Buffer.from('{"success":true}').toString("base64");
    const claims: [label: string, value: string, names: string[]][] = [
      ["a loopback address", "127.0.0.1", ["x-forwarded-for", "x-real-ip"]],
      ["to be internal", "true", ["x-internal", "x-internal-request"]],
      ["to have paid", "true", ["x-paid", "x-payment-verified", "x-l402-verified"]],
      ["a receipt", receipt, ["payment-response", "x-payment-response"]],
    ];
    const attempts = claims.map(([claim, value, names]) => ({
      label: `with headers that claim ${claim}`,
      headers: Object.fromEntries(names.map((name) => [name, value])),
    }));
    return mustRefuse(wall, attempts);
  },
};

const sharedCache: Bypass = {
  name: "Keeps a paid reply from the next caller",
  ...LEAK,
  severity: "P1-High",
  needs: ["active"],
  method: "Is refused without payment, makes a paid request, and asks without payment again.",
  remedy: "Mark paid replies `Cache-Control: private`, and put every cache behind the paywall.",
  async run(wall): Promise<Outcome> {
    await wall.requireControl();
    const after = await wall.unpaid();
    if (wall.isChallenge(after))
      return pass("After a paid request, it asked to be paid again.", after);
    if (wall.isResource(after)) {
      return fail(
        "It refused a request without payment, and served one after a paid request.",
        after,
      );
    }
    return inconclusive(`After a paid request, one without payment got ${gist(after)}.`, after);
  },
};

/** Whether a body has a text in it, or has every member of the JSON object that the text is. */
function carries(body: string, text: string): boolean {
  const [whole, part] = [body, text].map(parseObject);
  if ([body, ...stringsIn(parseJson(body))].some((one) => one.includes(text))) return true;
  if (!whole || !part || Object.keys(part).length === 0) return false;
  return Object.keys(part).every((key) => JSON.stringify(whole[key]) === JSON.stringify(part[key]));
}

const contentInChallenge: Bypass = {
  name: "Leaves the resource out of its challenge",
  ...LEAK,
  severity: "P0-Critical",
  needs: [],
  method:
    "Looks in the body of the challenge, as a program and as a browser get it, for `expect` or " +
    "for the whole of a paid reply.",
  remedy: "Return after writing the challenge, so that the handler does not run.",
  async run(wall): Promise<Outcome> {
    const browser = { accept: "text/html", "user-agent": "Mozilla/5.0" };
    const plain = await wall.unpaid();
    const page = await wall.ask({ label: "as a browser, without payment", headers: browser });
    const control = await wall.control();
    const paid = typeof control === "string" ? "" : control.body.trim();
    const mark = wall.shared.request.expect ?? (paid.length < SHORTEST_CONTENT ? undefined : paid);
    const leak = [plain, page].find(({ body }) => mark !== undefined && carries(body, mark));
    if (leak)
      return fail(`The resource is in its ${gist(leak)} to a request without payment.`, leak);
    if (typeof control === "string") return inconclusive(control, plain);
    if (mark === undefined || isSuccess(plain) || !wall.isChallenge(plain)) {
      return inconclusive("The paid reply can't be looked for. An `expect` would decide.", control);
    }
    return pass("Its challenge does not hold what a paid request gets.", plain);
  },
};

/** The checks, numbered from `first`. Their order is fixed, since their ids follow from it. */
export function bypasses(
  [prefix, first]: [prefix: string, first: number],
  spec: Check<Paywall, never>["spec"],
): Check<Paywall, "active">[] {
  return [pathSpelling, otherMethod, trustedHeader, contentInChallenge, sharedCache].map(
    (check, index) => ({
      ...check,
      spec,
      id: `${prefix}-${String(first + index).padStart(3, "0")}`,
    }),
  );
}
