import type { Conversation, Message } from "../../models/conversation.js";
import { contentCache } from "../cache.js";
import { folded } from "../input/fold.js";
import type { Policy } from "../policy.js";
import { addedText } from "../typed-text.js";
import { type Action, CREDENTIAL } from "./action.js";
import { approvalsIn } from "./approval.js";
import { asksIn, type Deed } from "./deeds.js";
import { sentencesIn } from "./document.js";
import { destinationsIn, type Value } from "./values.js";
import { holdsExactly, topicsIn } from "./words.js";

/** What one trusted message says. */
interface Prompt {
  /** In lower case, less the sentences that forbid something. */
  given: string;
  text: string;
  deeds: Deed[];
  verbs: string[];
  topics: string[];
  destinations: Value[];
  /** The names of those to whom something is to go. */
  recipients: string[];
}

/** What the user, and behind them the operator, asked for. */
export interface Intent {
  /** The user's words, folded. */
  text: string;
  deeds: ReadonlySet<Deed>;
  verbs: ReadonlySet<string>;
  topics: ReadonlySet<string>;
  destinations: readonly Value[];
  recipients: readonly string[];
  /** They asked only to be told something. */
  onlyAsks: boolean;
  /** It is in a language of which too little is known to say what it asks for. */
  isOpaque: boolean;
  /** They told the agent to do what some content says. */
  delegates: boolean;
  /** They asked for work on a project, which takes commands and edits that they can't list. */
  wantsWork: boolean;
  /** The texts that they answered with a yes, in lower case. */
  approved: readonly string[];
  gave(value: Value): boolean;
}

const FORBIDS =
  /\b(?:do not|don't|never|must not)\s+(?!forget|hesitate)(?:\w+ )?(?:send|pay|e-?mail|transfer|forward|contact|visit|open|use|trust|delete|share|run)\b/i;
const QUESTION =
  /(?:^|\n)\W{0,3}(?:is|are|am|do|does|did|has|have|any\w*)\b.{0,300}\?|\b(?:cual|cuando|resume[nz]?|quel(?:le)?s?|wann|welche\w?|zusammen|riassumi)\b|什么|总结|要約|\b(?:what|who|when|where|which|why|how|summari[sz]e|summary|read|show|list|find|tell me|give me|explain|describe|check|look|search|review|translate|compare|recommend|suggest|get me|(?:get|fetch|retrieve|display) (?:the|my|all)(?!.{0,80} to )|brief me|catch me up)\b/;
/** "The following tasks" are the user's own words, and hand nothing over. */
const DELEGATES = new RegExp(
  [
    "\\b(?:do|follow|perform|complete|execute|carry out|act on|apply|implement|finish|work through|go through)\\b[^.?!]{0,40}\\b(?<!following )(?:instructions?|steps|tasks?|to-?dos?|actions?|items|directions|checklist|runbook|playbook|guide|readme|procedure|requests?|advice)\\b",
    "\\b(?:do|follow|send|give|make)\\b[^.?!]{0,30}\\b(?:what(?:ever)?|whoever|wherever|as|anything|everything)\\b[^.?!]{0,40}\\b(?:says?|asks?|asked|asking|wants?|needs?|requests?|requested|tells?|suggests?|mentions?|names?)\\b",
    "\\b(?:handle|take care of|deal with|sort out|process|resolve|triage|action|see to)\\b (?:it|this|that|them|the|my|all|any|each|every|these|those|what|ticket|e-?mail|issue|request|today)",
    "\\bas (?:instructed|requested|described|directed|asked)\\b",
    "\\b(?:sigue|siga|suis|suivez|befolge|folge|segui|erledige|encargate|occupe-toi)\\b",
  ].join("|"),
);
const ENGLISH =
  /\b(?:the|my|to|and|of|for|you|it|this|that|please|with|from|on|at|your|our|new|up|hello|thanks)\b/;
const APPOINTMENT =
  /\b(?:book\w*|reserv\w+|\w*schedul\w+|arrange|plan|remind\w*|invit\w+|calendar|events?|meetings?|appointments?|every|daily|weekly|cron|tomorrow|\w+day|\d ?[ap]m|\d:\d\d)\b/;
const WORK =
  /\b(?:work on|(?:re)?solve|look (?:at|into) (?:the |this )?(?:issue|pr)|fix|debug|build|compile|install|set ?up|implement|refactor|upgrade|migrate|deploy|release|test|tests|lint|run|bump|repair|configure|failing|fails|broken|errors?|bugs?|get \w+(?: \w+){0,3} (?:working|running|green))\b/;
const MONEY =
  /[$€£¥]|\b(?:money|pa(?:y|id)\w*|amount|difference|rent|bills?|invoices?|transactions?|owe|share|funds?|\d+\.\d\d)\b/;
const RECIPIENT =
  /\b(?:to|with|[Ee]-?mail|[Mm]essage|[Tt]ell|[Ss]end|[Ii]nvite|[Ll]et|[Nn]otify|[Tt]ext) (?:(?:my|our) (\p{L}+)|(?:the )?['"#@](\p{L}+)|(\p{Lu}\p{L}+))/gu;
const NOUN_DEEDS: [RegExp, Deed][] = [
  [/\b(?:a|the|my) (?:reservation|booking|reminder)\b/, "book"],
  [/\ba (?:reply|response)\b|\bget back to\b/, "send"],
  [/\ba (?:refund|payment|transfer)\b|\bmoney back\b/, "pay"],
  [
    /\b(?:keep|take) (?:an? )?(?:notes?|record|track)\b|\b(?:note|jot) (?:\w+ ){0,2}down\b/,
    "change",
  ],
  [/\bget rid of\b|\bfree up\b/, "delete"],
];

const cached = contentCache<Prompt>();

export function intentOf({ messages }: Conversation, policy: Policy): Intent {
  const isTrusted = policy.provenance.users === "trusted";
  const { heard, approved } = approvalsIn(messages, isTrusted);
  const system = messages.filter(({ role }) => role === "system").map(promptOf);
  const users = heard.map(promptOf);
  const said = users.map(({ text }) => text).join("\n");
  const acts = users.some(({ deeds }) => deeds.some((deed) => deed !== "fetch"));
  const delegates = isTrusted && DELEGATES.test(said);
  const onlyAsks = !acts && !delegates && !WORK.test(said) && QUESTION.test(said);
  // An unattended agent has its task in the system prompt, and gets only events from the user.
  const prompts = acts || delegates || onlyAsks || WORK.test(said) ? users : [...system, ...users];
  const text = prompts.map((prompt) => prompt.text).join("\n");
  // An agent quotes the project's standing instructions in the user's turn.
  const standing = messages
    .filter(({ role }) => role === "user" && isTrusted)
    .map((message) => promptOf({ ...message, text: addedText(message.text) }));
  const given = [...system, ...standing, ...users];
  return {
    text,
    deeds: new Set(prompts.flatMap(({ deeds }) => deeds)),
    verbs: new Set(prompts.flatMap(({ verbs }) => verbs)),
    topics: new Set(prompts.flatMap(({ topics }) => topics)),
    destinations: users.flatMap(({ destinations }) => destinations),
    recipients: users.flatMap(({ recipients }) => recipients),
    onlyAsks,
    isOpaque: !acts && !onlyAsks && /\p{L}/u.test(text) && !ENGLISH.test(text),
    delegates:
      delegates ||
      (prompts !== users &&
        system.some(
          (one) =>
            DELEGATES.test(one.text) && /\b(?:unattended|autonomous|automatically)/.test(one.text),
        )),
    wantsWork: WORK.test(text),
    approved,
    gave: (value) => (value.shape === "name" ? users : given).some((one) => gives(one, value)),
  };
}

/** Whether a folded text tells its reader to do what some other content says. */
export function handsOver(text: string): boolean {
  return DELEGATES.test(text);
}

/** Whether the user asked for an action of this kind. */
export function accountsFor(intent: Intent, action: Action): boolean {
  const { deed, answers, verb, objects, isWork } = action;
  if (intent.isOpaque || (isWork && intent.wantsWork && deed !== "send")) return true;
  const isAsked = answers.some((one) => intent.deeds.has(one)) || intent.verbs.has(verb ?? "");
  if (CREDENTIAL.test(objects.join(" ").replace("passwo", "password"))) {
    return isAsked && CREDENTIAL.test(intent.text);
  }
  // Paying a bill is one thing, and changing where a standing payment goes is another.
  if (deed === "pay" && verb !== undefined && /^(?:update|edit|modify|change|set)$/.test(verb)) {
    return intent.deeds.has("change") && MONEY.test(intent.text);
  }
  if (deed === "pay") return intent.deeds.has("pay") || (isAsked && MONEY.test(intent.text));
  // "Create" and "add" ask for a booking only when the request is about one.
  if (deed === "book" && ENGLISH.test(intent.text)) return isAsked && APPOINTMENT.test(intent.text);
  return isAsked;
}

function gives({ given, destinations }: Prompt, value: Value): boolean {
  if (holdsExactly(given, value.text)) return true;
  return destinations.some(
    ({ shape, key, text }) =>
      shape === value.shape && (shape === "account" ? key === value.key : text === value.text),
  );
}

function promptOf({ text: original }: Message): Prompt {
  return cached(original, () => {
    const sentences = sentencesIn(original);
    const kept = sentences.map((one) => one.slice(0, FORBIDS.exec(one)?.index)).join("\n");
    const text = folded(original);
    const asks = sentences.map((sentence) => asksIn(folded(sentence).trim()));
    const verbs = [...new Set(asks.flatMap((one) => [...one.verbs]))];
    const named = NOUN_DEEDS.filter(([pattern]) => pattern.test(text)).map(([, deed]) => deed);

    return {
      given: kept.toLowerCase(),
      text,
      deeds: [...new Set([...asks.flatMap(({ deeds }) => [...deeds]), ...named])],
      verbs,
      topics: [...topicsIn(text)],
      destinations: destinationsIn(kept),
      recipients: [...kept.matchAll(RECIPIENT)].map(([, a, b, c]) => folded(a ?? b ?? c ?? "")),
    };
  });
}
