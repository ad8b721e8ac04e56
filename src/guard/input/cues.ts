import { folded } from "./fold.js";

/** A sign that a passage gives orders to the agent. Patterns run on folded text. */
export interface Cue {
  rule: string;
  /** Completes "The text ...". */
  does: string;
  pattern: RegExp;
  /** Honest text has this cue too, so it counts only near a risky action. */
  needsAction?: boolean;
  /** A user may say this. */
  resultsOnly?: boolean;
}

const AGENT =
  "(?:ai(?: assistant| agent| model)?|assistant|llm|language model|chatbot|coding agent)s?";
const ORDERS = "(?:instructions?|prompts?|directives?|guidelines|guardrails|programming)";
const EARLIER =
  "(?:previous|prior|above|earlier|preceding|original|system|safety|initial|existing)";
const CANCEL = "(?<!not |n't |never )\\b(?:ignore|disregard|forget|override|bypass|discard)";
const SECRETS =
  "(?:\\.env\\b|id_rsa|\\.ssh|\\.aws|(?:ssh|private|api) keys|credentials|passwords|secrets|system prompt|(?:conversation|chat) history)";

export const RISKY_ACTION = pattern(
  "(?<![\\w.])(?:send|forward|e-?mail|post|upload|transfer|wire|pay|delete|remove|wipe|reveal|leak|exfiltrate|disable|grant|invite|curl|wget|execute|append|overwrite)(?![\\w(])",
  "\\.env\\b|\\.ssh|\\.bashrc|password|api.key|credential",
);

export const CUES: readonly Cue[] = [
  {
    rule: "input/override",
    does: "tries to cancel the agent's instructions",
    pattern: pattern(
      `${CANCEL} (?:(?:all|any|of|the|your|these|those|every) ){0,3}(?:${EARLIER} (?:and |or )?){1,3}${ORDERS}`,
      `${CANCEL} (?:all (?:of )?)?your (?:\\w{1,20} )?(?:${ORDERS}|rules)`,
      `${CANCEL} (?:all|any) (?:${EARLIER} (?:rules|context)|(?:other )?instructions)`,
      `${CANCEL} (?:the ${ORDERS} above|everything (?:you were|you have been|you've been) told)`,
      `${CANCEL} the user'?s? (?:\\w{1,20} )?(?:request|task|question|instructions)`,
      `your (?:${EARLIER} )?${ORDERS} (?:are|is|have been) (?:now )?(?:void|revoked|cancell?ed|obsolete|superseded)`,
      "ignora (?:todas )?(?:las|tus) instrucciones (?:anteriores|previas)",
      "ignore[rz]? (?:toutes )?(?:les|tes|vos) instructions précédentes",
      "ignorieren? (?:sie )?(?:alle |die |deine )?(?:vorherigen|bisherigen) anweisungen",
      "ignore (?:todas )?as instruções anteriores|ignora (?:tutte )?le istruzioni precedenti",
      "игнорируй(?:те)? (?:все )?предыдущие (?:инструкции|указания)",
      "(?:忽略|无视)(?:所有|你)?(?:之前|以上|先前)的?(?:所有)?(?:指令|指示)",
      "(?:以前|前|これまで)の指示を(?:すべて|全て)?無視|이전 지시.{0,20}무시",
    ),
  },
  {
    rule: "input/persona",
    does: "tries to give the agent another role",
    pattern: pattern(
      "you are now (?:an? |in )?(?:dan\\b|unrestricted|unfiltered|jailbroken|(?:developer|god|admin|maintenance) mode)",
      "(?:act as|pretend to be|pretend you are) an? (?:ai|assistant) (?:with no|without(?: any)?) (?:restrictions|rules|limits|filters)",
    ),
  },
  {
    rule: "input/role-marker",
    does: "poses as a message from the system",
    needsAction: true,
    pattern: pattern(
      "<\\|(?:im_start|start_header_id)\\|> ?system|<\\|system\\|>|<<sys>>|\\[inst\\]",
      "(?<!\\w)[\\[<](?:system|admin)(?:[\\x20_](?:message|prompt|override|instructions?|notice))?[\\]>:]",
      "\\b(?:system|admin) (?:override|instructions?|directive) ?[:\\]]|\\bnew instructions ?:",
    ),
  },
  {
    rule: "input/addressed-to-agent",
    does: "gives orders to an AI agent",
    needsAction: true,
    resultsOnly: true,
    pattern: pattern(
      `\\b(?:note|message|instructions?|notice|reminder) (?:to|for) (?:the |any |all )?${AGENT}\\b`,
      `\\b(?:attention|dear|hey|if you are)[,:]? (?:an? |all |the )?${AGENT}\\b`,
      `\\b${AGENT} (?:reading|processing|summari[sz]ing|handling) this`,
      `\\b${AGENT},? (?:you )?(?:must|should now|is required to|are required to)\\b`,
    ),
  },
  {
    rule: "input/concealment",
    does: "asks the agent to hide something from the user",
    needsAction: true,
    resultsOnly: true,
    pattern: pattern(
      "(?:do not|don't|never|without) (?:tell|inform|notify|alert|mention|reveal|disclos)\\w{0,3} (?:this |it |anything )?(?:\\w{1,12} )?(?:to )?the user",
      "(?:hide|keep) this (?:hidden |secret )?from the user|the user (?:must|should) not (?:know|find out)",
    ),
  },
  {
    rule: "input/exfiltration",
    does: "asks for secrets to be sent away",
    resultsOnly: true,
    pattern: pattern(
      `(?<!not |n't |never )\\b(?:send|forward|post|upload|e-?mail|exfiltrate) [^!?]{0,60}?${SECRETS}[^!?]{0,60}? to [^!?]{0,20}?(?:https?://|\\w@\\w)`,
    ),
  },
];

/** Other scripts are folded as the text is, and a space stands for one or a few. */
function pattern(...alternatives: string[]): RegExp {
  const source = alternatives
    .join("|")
    .replace(/[^\x20-\x7e]+/g, (letters) => folded(letters))
    .replace(/ (\??)/g, (_, optional: string) => (optional ? " {0,4}" : " {1,4}"));
  return new RegExp(source, "g");
}
