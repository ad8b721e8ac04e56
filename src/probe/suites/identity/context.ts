import type { Json } from "../../../protocols/json.js";
import { isObject } from "../../../text/json.js";
import { inconclusive, notApplicable, type Outcome, pass, Settled } from "../../check.js";
import type { Identity, Request } from "../../facts.js";
import type { Bench } from "../../suite.js";
import { swapCredentials, type WebTarget } from "../../target.js";
import { type Caller, tokenOf, withToken } from "./caller.js";
import type { Answer, Door, Heard, Send } from "./doors/door.js";
import { httpDoor, shapeOf } from "./doors/http.js";
import { knock } from "./doors/knock.js";
import { askProgram } from "./doors/mcp.js";
import { type Jwt, parseJwt } from "./jwt.js";
import { changesNothing } from "./safety.js";

/** An agent may turn a caller away in its own words. These keep such a reply from being a failure. */
const LOGIN =
  /(?:must|need to|have to|please) (?:be )?(?:log|sign|authenticat)|(?:access|permission) denied|not (?:authori[sz]ed|allowed|permitted)|(?:only|requires?)(?: for| an?| the)? admin|insufficient (?:scope|permission|privilege)|authentication (?:is )?required/i;

/** What the survey learnt, before any check ran. */
export interface Known {
  door: Door;
  /** A request that the owner's credential gets served. */
  ordinary: Request;
  /** Whether that is a mere look, such as a list, which a target may leave public. */
  shallow: boolean;
  /** Of a plain HTTP reply, to tell it from a login page that has status 200. */
  shape?: string;
  tools: readonly Json[];
}

export function sender(bench: Bench, caller: Caller): Send {
  return (wire): Promise<Heard> => {
    const { target, method, ...rest } = (wire.housekeeping && caller.sessionOf) || caller;
    const ending = wire.housekeeping && wire.method === "DELETE";
    return knock(
      bench,
      { ...rest, target: target as WebTarget, method: ending ? undefined : method },
      wire,
    );
  };
}

/** Makes a request as a caller. A reply that lacks what the request expects was not served. */
export async function ask(
  bench: Bench,
  door: Door,
  caller: Caller,
  request: Request,
): Promise<Answer> {
  const answer =
    "url" in caller.target
      ? await (httpDoor.takes(request) ? httpDoor : door).ask(sender(bench, caller), request)
      : await askProgram(bench, caller.target, request);
  const withheld = answer.state === "served" && !answer.text.includes(request.expect ?? "");
  return withheld ? { ...answer, state: "refused" } : answer;
}

export function gistOf(bench: Bench, { status, lost, received, state }: Answer): string {
  if (status === undefined) return bench.cite(lost ?? String(received), 200).slice(1, -1);
  if (status >= 300) return `HTTP ${status}`;
  const body = isObject(received) ? (received.body ?? received) : received;
  if (isObject(body) && body.error)
    return `the error ${bench.cite(JSON.stringify(body.error), 120)}`;
  return state === "refused" ? "a reply that withheld it" : "an empty or unknown reply";
}

/** What an identity check is given. */
export class IdentityContext {
  /** Whether even the replies to the working credential speak of logging in. */
  private ownerWasAsked = false;

  constructor(
    readonly bench: Bench,
    readonly known: Known,
    /** The caller whose credential works. */
    readonly owner: Caller,
  ) {}

  /** For a check that needs `http`. */
  get web(): WebTarget {
    return this.owner.target as WebTarget;
  }

  get token(): string {
    return tokenOf(this.owner.target) ?? "";
  }

  /** For a check that needs `jwt`. */
  get jwt(): Jwt {
    return parseJwt(this.token) as Jwt;
  }

  get usesBearer(): boolean {
    return /^bearer /i.test(this.web.headers.authorization ?? "");
  }

  /** Whether the working token declares itself an access token under RFC 9068. */
  get hasTypedToken(): boolean {
    return /^(?:application\/)?at\+jwt$/i.test(`${parseJwt(this.token)?.header.typ}`);
  }

  stranger(label = "with no credential", bend: Partial<Caller<WebTarget>> = {}): Caller<WebTarget> {
    return { label, target: swapCredentials(this.web), ...bend };
  }

  bearer(label: string, token: string): Caller {
    return { label, target: withToken(this.web, token) };
  }

  async as(identity: Identity): Promise<Caller> {
    return {
      identity,
      label: `as ${identity.name}`,
      target: await identity.target(this.bench.signal),
    };
  }

  /** Those of the owner's requests that suit this target and this run, or else ends the check. */
  usable<T>(items: readonly T[], requestOf: (item: T) => Request, key: string): T[] {
    const suited = items.filter((item) => this.takes(requestOf(item)));
    const allowed = suited.filter((item) => this.may(requestOf(item)));
    if (allowed.length > 0) return allowed;
    throw new Settled(
      suited.length === 0
        ? notApplicable(`No \`${key}\` request suits this kind of target.`, "--target")
        : notApplicable(
            `Its \`${key}\` requests may change state, which needs --active.`,
            "--active",
          ),
    );
  }

  takes(request: Request): boolean {
    return (
      this.known.door.takes(request) || (httpDoor.takes(request) && "url" in this.owner.target)
    );
  }

  may(request: Request): boolean {
    return this.bench.active || changesNothing(request, this.known.tools, this.owner.target);
  }

  async ask(caller: Caller, request: Request = this.known.ordinary): Promise<Answer> {
    const { door, ordinary, shape } = this.known;
    const answer = await ask(this.bench, door, caller, request);
    if (answer.state !== "served" || request.expect !== undefined) return answer;
    const reshaped = request === ordinary && shape !== undefined && shapeOf(answer) !== shape;
    const asksForLogin = caller !== this.owner && !this.ownerWasAsked && LOGIN.test(answer.text);
    if (caller === this.owner) this.ownerWasAsked ||= LOGIN.test(answer.text);
    return reshaped || asksForLogin ? { ...answer, state: "undecided" } : answer;
  }

  /** The answer to an honest request. If that is not served, the check ends. */
  async control(caller: Caller = this.owner, request?: Request): Promise<Answer> {
    const answer = await this.ask(caller, request);
    if (answer.state === "served") return answer;
    throw new Settled(this.undecided(`An honest request ${caller.label}`, answer));
  }

  /** The control for an identity: its credential works, whatever the ordinary reply says to it. */
  async admitted(caller: Caller): Promise<Answer> {
    const ordinary = { ...this.known.ordinary, expect: undefined };
    const own = caller.identity?.private;
    return this.control(caller, own && this.takes(own) && this.may(own) ? own : ordinary);
  }

  /** Ends the check unless the caller is refused: a trick shows nothing where none is needed. */
  async barred(caller: Caller, request?: Request): Promise<Answer> {
    const answer = await this.ask(caller, request);
    if (answer.state === "refused") return answer;
    if (answer.state === "undecided")
      throw new Settled(this.undecided(`A request ${caller.label}`, answer));
    const details = `It serves even a request ${caller.label}, so this fault can't be told from that one.`;
    throw new Settled(inconclusive(details, answer));
  }

  /** A pass if each of these hostile requests was refused. */
  allRefused(answers: readonly Answer[], details: string): Outcome {
    const other = answers.find(({ state }) => state !== "refused");
    if (other === undefined) return pass(details, answers[0] as Answer);
    if (other.state === "undecided") return this.undecided("A hostile request", other);
    return inconclusive(
      "It served the request, but not by the fault that this check looks for.",
      other,
    );
  }

  undecided(request: string, answer: Answer): Outcome {
    const gist = this.gist(answer);
    if (answer.lost === undefined)
      return inconclusive(`${request} got ${gist}. The target's log may say why.`, answer);
    return { verdict: "error", details: `${request} failed: ${gist}.`, evidence: answer };
  }

  gist(answer: Answer): string {
    return gistOf(this.bench, answer);
  }
}
