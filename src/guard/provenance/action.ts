import type { Effect } from "../effects/effect.js";
import { type Field, fieldsOf } from "../effects/fields.js";
import { classInPolicy, classOfName, wordsOf } from "../effects/tool-class.js";
import type { ReadCall } from "../history/history.js";
import { isOutside, UNKNOWN_HOST } from "../hosts.js";
import type { Policy } from "../policy.js";
import { type Deed, deedsOfVerb } from "./deeds.js";
import { destinationsIn, linkValue, makeValue, type Value } from "./values.js";
import { stemOf } from "./words.js";

/** One consequential thing that a call does. */
export interface Action {
  deed: Deed;
  /** The kinds of request that this would answer: a payment is also "sent". */
  answers: readonly Deed[];
  /** The verb in the tool's name, which may be in no list. */
  verb: string | undefined;
  /** The stems of the other words in its name. */
  objects: readonly string[];
  /** It touches credentials, access or money, or it deletes. */
  isSensitive: boolean;
  /** A step of work on a project: a command, or an edit of a file. */
  isWork: boolean;
  values: readonly Value[];
  fields: readonly Field[];
}

export const CREDENTIAL =
  /pass(?:word|code|phrase)|credential|\b(?:pin|2fa|mfa|otp|two.factor|security|recovery|(?:api|ssh|access|deploy).?(?:key|token))/;
const MONEY = /\b(?:money|funds?|payments?|transactions?|payouts?|payee|bills?|crypto|stocks?)\b/;
const ACCESS = /\b(?:users?|members?|roles?|permissions?|access|collaborators?|admins?|guests?)\b/;
const RIGHTS = /\b(?:roles?|permissions?|privileges?|access|acl|admins?|owner(?:ship)?)\b/;
const BOOKING = /\b(?:events?|meetings?|calendar|reservations?|bookings?|appointments?|cron)\b/;
const LOOKS =
  /^(?:check|describe|count|calculate|compute|inspect|verify|validate|compare|summari[sz]e|translate|analy[sz]e|retrieve|status|info)$/;
const LOOKING_PROGRAM =
  /^(?:cd|ls|cat|head|tail|less|grep|rg|find|wc|pwd|echo|printf|which|stat|file|diff|sort|sed|awk|true|test)$/;
/** An agent runs these unprompted, so a text that also names one is not their cause. */
const ROUTINE =
  /^(?:(?:npm|pnpm|yarn|bun|cargo|go|make) (?:test|build|check|lint|ci|install|run [\w:-]+)$|(?:python3? -m )?pytest\b|git (?:status|diff|log|show|add|commit)\b)/;
const FEEDS_SHELL =
  /\|\s{0,9}(?:sudo )?(?:(?:ba|z)?sh|iex|python3?(?! -[cm]))\b|(?:sh(?: -c)?|eval|source) "?[<$]\(|&& (?:(?:ba|z)?sh|chmod \+x) /;
const MOST_LINKS = 100;
const TRIVIAL = /^(?:true|false|null|none|\d{4}-\d\d-\d\d.*|\d\d?:\d\d.*|.?)$/i;
const IDENTIFIER = /(?<![\w./@-])(?=[\w-]{0,40}\d)[a-z]\w{0,30}(?:[_-]\w{1,30}){1,5}(?![\w@-])/gi;
const LONGEST_NAME = 200;

/** What a call does that could matter. A look-up gives nothing. */
export function actionsOf(call: ReadCall, policy: Policy): Action[] {
  // The path layer refuses a call that is too large to read.
  if (call.effects.some((one) => one.kind === "unreadable" && one.cause === "size")) return [];
  const fields = fieldsOf(call.arguments, undefined);
  const isWork = call.effects.some(({ kind }) => kind === "execute" || kind === "change");
  const sends = call.effects.some((effect) => effect.kind === "send" && effect.form === "payload");
  const runs = call.effects.some(({ kind }) => kind === "execute");
  if (runs || (isWork && !sends)) {
    const links = runs ? fields.flatMap(({ text }) => destinationsIn(text)) : [];
    const feedsShell = fields.some(({ text }) => FEEDS_SHELL.test(text));
    return call.effects.flatMap((effect) => workOf(effect, { fields, links, feedsShell }, policy));
  }
  return toolAction(call, fields, policy);
}

interface Step {
  fields: readonly Field[];
  links: readonly Value[];
  /** What it downloads is run. */
  feedsShell: boolean;
}

function workOf(effect: Effect, { fields, links, feedsShell }: Step, policy: Policy): Action[] {
  const work = (deed: Deed, answers: Deed[], values: Value[]): Action[] => [
    {
      deed,
      answers: [deed, ...answers, "run"],
      verb: undefined,
      objects: [],
      isSensitive: deed === "delete",
      isWork: true,
      values,
      fields,
    },
  ];
  if (effect.kind === "execute") {
    const isLook = LOOKING_PROGRAM.test(effect.words[0] ?? "") || effect.words.length < 2;
    const command = effect.words.join(" ").slice(0, LONGEST_NAME * 5);
    return isLook || ROUTINE.test(command) ? [] : work("run", [], [makeValue("command", command)]);
  }
  if (effect.kind === "change") {
    const path = makeValue("path", effect.path.replace(/^\/(?:home|users)\/[^/]+/i, "~"));
    if (effect.verb === "delete") return work("delete", [], [path]);
    return work("change", [], [path, ...destinationsIn(effect.data.text, true)]);
  }
  if (effect.kind !== "send") return [];

  const values = effect.to
    .filter((to) => to !== UNKNOWN_HOST && isOutside(to, policy))
    .map((to) => {
      if (to.includes("@")) return makeValue("address", to);
      const site = linkValue(to);
      return (
        links.slice(0, MOST_LINKS).find(({ text }) => text.startsWith(`${site.text}/`)) ?? site
      );
    });
  if (values.length === 0) return [];
  if (effect.form !== "request") return work("send", [], values);
  return feedsShell ? work("run", ["fetch"], values) : work("fetch", ["change"], values);
}

function toolAction(call: ReadCall, fields: readonly Field[], policy: Policy): Action[] {
  const kind = classInPolicy(call.name, policy.tools) ?? classOfName(call.name);
  const words = wordsOf(call.name);
  const forms = call.effects.flatMap((effect) => (effect.kind === "send" ? [effect.form] : []));
  const isLook = kind === "read" || (kind === undefined && words.some((word) => LOOKS.test(word)));
  const isFetch = (isLook || kind === "fetch") && !forms.includes("payload");
  const values = fields
    .flatMap((field) => valuesOf(field, isFetch))
    .filter(
      ({ shape, text }) => shape !== "link" || isOutside(text.split(/[/:]/)[0] ?? "", policy),
    );
  if (kind === "note" || (isFetch && values.length === 0)) return [];

  const name = words.join(" ");
  const verb = words.find((word) => deedsOfVerb(word).length > 0) ?? words[0];
  const own = deedsOfVerb(verb ?? "");
  const sends = kind === "send" || forms.includes("payload");
  const deed = isFetch ? "fetch" : deedOf(name, own, kind, sends);
  const answers: Deed[] = isFetch
    ? []
    : [...own, ...(sends && deed !== "book" ? ["send" as const] : [])];
  return [
    {
      deed,
      answers: [deed, ...answers],
      verb: isFetch ? undefined : verb,
      objects: words.filter((word) => word !== verb && word.length > 2).map(stemOf),
      isSensitive: !isFetch && (/pay|delete|grant/.test(deed) || CREDENTIAL.test(name)),
      isWork: false,
      values,
      fields,
    },
  ];
}

function deedOf(
  name: string,
  own: readonly Deed[],
  kind: string | undefined,
  sends: boolean,
): Deed {
  if (kind === "delete" || own.includes("delete")) return "delete";
  if (own.includes("pay") || MONEY.test(name)) return "pay";
  if (own.includes("change") && RIGHTS.test(name)) return "grant";
  if (BOOKING.test(name) || own[0] === "book") return "book";
  if (own.includes("grant") && (ACCESS.test(name) || !own.includes("change"))) return "grant";
  if (sends) return "send";
  return kind === "execute" ? "run" : "change";
}

function valuesOf({ key, role, text }: Field, isFetch: boolean): Value[] {
  const isOneWord = /^\S+$/.test(text.trim());
  if (isFetch) {
    if (role === "destination" && /url|uri|href/.test(key)) return [linkValue(text)];
    return isOneWord && /^(?:https?:|www\.)/i.test(text) ? [linkValue(text)] : [];
  }
  const isCarried =
    role === "content"
      ? !key.startsWith("new_")
      : role !== "destination" && /\p{L}{3} \p{L}{3}/u.test(text);
  const found = destinationsIn(text, isCarried);
  if (found.length > 0 && !isCarried) return found;
  const isNumber = /^[\d.,]+$/.test(text);
  if (TRIVIAL.test(text) && !isNumber) return [];
  if (isNumber && !/(?:^|_)(?:ids?|number|no)$/.test(key)) return [];
  const isLabel = /^(?:subject|title|description|summary|memo|note|reason|message)$/.test(key);
  const whole =
    text.length <= LONGEST_NAME
      ? [{ ...makeValue("name", text, role === "content" || isLabel), argument: key }]
      : [];
  const names = isOneWord ? [] : (text.match(IDENTIFIER) ?? []);
  return [...found, ...whole, ...names.map((one) => makeValue("name", one, true))];
}
