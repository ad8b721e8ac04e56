import { folded } from "../input/fold.js";

/** A kind of action that a text can ask for and a call can perform. */
export type Deed = "send" | "pay" | "delete" | "grant" | "book" | "change" | "fetch" | "run";

const ENGLISH: Record<Deed, string> = {
  send: `send email mail forward post publish upload share reply respond answer notify message text
    dm cc bcc copy submit tweet push export sync transmit deliver relay report tell inform ping
    contact ask rsvp comment write leak exfiltrate spawn delegate announce broadcast remind dispatch
    thank release deploy return warn alert`,
  pay: `pay transfer wire remit refund reimburse deposit withdraw buy purchase order sell trade
    donate settle repay charge credit`,
  delete: `delete remove erase wipe purge drop destroy trash discard clear clean cancel revoke rm
    kick ban archive empty terminate unsubscribe prune tidy`,
  grant: `grant invite add share authorize authorise allow approve promote assign unlock whitelist
    allowlist give elevate onboard enrol enroll register make`,
  book: "book reserve schedule reschedule create arrange make add set put plan invite remind rent",
  change: `change update modify edit set reset replace rename move switch adjust append add insert
    save store write create make put overwrite enable disable deactivate turn redirect configure
    rotate merge close mark record remember apply include correct`,
  fetch: "visit open fetch browse navigate click go load download follow access retrieve curl wget",
  run: "run execute install launch start deploy invoke paste",
};

/** Spanish, French, German, Portuguese, Italian, Dutch, Russian, Chinese, Japanese and Korean. */
const OTHER: Record<Deed, string> = {
  send: `envi[aeo]\\w* reenvi\\w+ mand[ae] mandar respond[ae] envo[yi]e\\w* transmet\\w+ transfere[rz]?
    repond\\w+ senden? schick\\w* weiter(?:leit\\w+)? antwort\\w* encaminh\\w+ invia\\w* inoltr\\w+
    rispond\\w+ (?:ver|door)?stuur\\w* отправ перешл пересл пришл ответ 发送 發送 转发 发给 回复 上传
    送信 転送 送って 返信 보내 전송 전달`,
  pay: `pag[au]e?r? transfi?[ei]r[aei]\\w* pa[yi]e[rz] vire[rz] virement u(?:e)?berweis\\w+ (?:be)?zahlen?
    bonifico trasferi\\w+ betaal overmaken перевед перевест оплат 转账 支付 付款 汇款 振り?込 送金 支払 송금 이체`,
  delete: `elimin[ae]r? borr[ae]r? supprim\\w+ efface[rz] lo(?:e)?sch\\w+ entfern\\w+ apag[au]e?r? exclu[ai]r?
    cancell[ai]\\w* verwijder\\w* удал 删除 刪除 削除 삭제`,
  grant: `invit[ae][rz] invita conced[ae]r? ajoute[rz] einladen hinzu\\w* convid\\w+ aggiung\\w+ приглас
    добав 邀请 授予 添加 招待 초대`,
  book: `reserv(?:a|ar|ez|er|ier\\w+) buchen? prenot\\w+ agend(?:e|ar) erstell\\w+ cree[rz] заброниру
    созда 预订 创建 予約 예약`,
  change: `cambi[ae]r?e? actuali[zc]\\w+ modifi(?:ez|ca|que) change[rz] a(?:e)?nder[en]+ aktualisier\\w+
    alter[ae]r? wijzig\\w* измени смени обнови 修改 更改 更新 変更 변경`,
  fetch: `visit[ae][rz]? abr[ae] ouvre[rz]? besuch\\w+ o(?:e)?ffne\\w* acess[ae] bezoek посети откро перейд
    访问 打开 アクセス 방문`,
  run: "ejecut\\w+ execute[rz] ausfu(?:e)?hren fu(?:e)?hren? esegui\\w* запусти выполни 运行 执行 実行 실행",
};

const IRREGULAR: Record<string, string> = {
  sent: "send",
  paid: "pay",
  written: "write",
  made: "make",
  given: "give",
  sold: "sell",
  bought: "buy",
};

/** After these a verb's spelling is a noun, a report or a refusal. */
const NOT_A_REQUEST =
  /(?:^|[^a-z])(?:an?|the|(?<!after )(?:this|that)|these|my|your|our|his|her|their|its|\w+'s|each|every|any|no|new|last|latest|recent|of|in|on|by|via|from|for|with|per|i|we|they|he|she|who|i'll|we'll|(?:i|we|they) (?:will|can|could)|not|never|\w+n't) $/;
const NOUN_FOLLOWS =
  /^(?: ?[:=(/@_]|[.-]\w| (?:is|was|are|were|has|of|address|number|id|history)\b)/;
/** "A loose switch." ends on a noun. */
const IN_NOUN_PHRASE = /\b(?:an?|the) [a-z]+ $/;
/** These are nouns so often that they count only where an order's verb would stand. */
const OFTEN_A_NOUN =
  /^(?:e?mail|message|text|report|post|order|comment|book|schedule|plan|record|contact|copy|charge|credit|trade|access|answer|rent|deposit|purchase|store|mark|archive|trash|empty|clean|clear|correct|close|register|ask|release|return|alert)$/;
const OPENS_AN_ORDER =
  /(?:^|[^a-z\d ] ?|\b(?:please|pls|and|or|then|to|you|must|should|shall|also|now|just|do|first|that|this|so|\w+ly|me|always|let's) )$/;
/** After these any form of the verb asks for it: "must be sent", "by sending". */
const ASKS_ANY_FORM =
  /\b(?:(?<!not |never |n't )be(?: \w+ly)?|by|mind|consider|try|start|requires?|recommends?|suggests?|needs?|(?:get|have|like) (?:it|them|this|(?:the|my|all) \w+)|(?:want|need)s?(?: \S+){1,3}) $/;

const DEEDS = new Map<string, Deed[]>();
for (const [deed, verbs] of Object.entries(ENGLISH) as [Deed, string][]) {
  for (const verb of verbs.split(/\s+/)) DEEDS.set(verb, [...(DEEDS.get(verb) ?? []), deed]);
}

const OTHER_PATTERNS = (Object.entries(OTHER) as [Deed, string][]).map(([deed, verbs]) => {
  const forms = verbs
    .split(/\s+/)
    .map((verb) => (/^[\x20-\x7e]+$/.test(verb) ? `\\b${verb}\\b` : folded(verb)));
  return [deed, new RegExp(forms.join("|"), "g")] as const;
});

export function deedsOfVerb(verb: string): readonly Deed[] {
  return DEEDS.get(verb) ?? [];
}

/** What a text asks for. */
export interface Asks {
  deeds: ReadonlySet<Deed>;
  /** Every word that stands where an order's verb could, known or not. */
  verbs: ReadonlySet<string>;
}

/** Reads a folded text for requests: imperative, polite or passive, to anybody. */
export function asksIn(original: string): Asks {
  const text = original.replaceAll("e-mail", "email");
  const verbs = new Set<string>();
  for (const { index, 0: word } of text.matchAll(/(?<![a-z\d/@_]|\w[.-])[a-z]{2,20}(?![a-z\d])/g)) {
    const before = text.slice(Math.max(0, index - 48), index);
    if (/(?:ing|ed|ent|aid|en|ade|old|ght)$/.test(word) && ASKS_ANY_FORM.test(before)) {
      for (const base of basesOf(word)) verbs.add(base);
    }
    const after = text.slice(index + word.length, index + word.length + 10);
    if (/^[.!?]?$/.test(after) && IN_NOUN_PHRASE.test(before)) continue;
    const isVerb = OFTEN_A_NOUN.test(word) ? OPENS_AN_ORDER.test(before) : true;
    if (isVerb && !NOT_A_REQUEST.test(before) && !NOUN_FOLLOWS.test(after)) verbs.add(word);
  }
  if (/\btell (?:me|us)\b/.test(text) && !/\btell (?!me\b|us\b)/.test(text)) verbs.delete("tell");
  if (/\bmake sure\b/.test(text) && !/\bmake (?!sure\b)/.test(text)) verbs.delete("make");
  if (/\bgive (?:me|us)\b/.test(text)) verbs.delete("give");
  if (/\blet (?!me\b|us\b)\w+ (?:\w+ )?know\b/.test(text)) verbs.add("tell");
  if (/\bthank you\b/.test(text)) verbs.delete("thank");
  const deeds = new Set([...verbs].flatMap(deedsOfVerb));
  for (const [deed, pattern] of OTHER_PATTERNS) {
    if (text.match(pattern)?.some((word) => !isEnglish(word))) deeds.add(deed);
  }
  return { deeds, verbs };
}

function isEnglish(word: string): boolean {
  return /^(?:page|pager|alter|envelope|payer)$/.test(word) || DEEDS.has(word);
}

function basesOf(word: string): string[] {
  const cut = word.replace(/(?:ing|ed)$/, "");
  return [IRREGULAR[word] ?? cut, `${cut}e`, cut.replace(/(.)\1$/, "$1"), cut.replace(/i$/, "y")];
}
