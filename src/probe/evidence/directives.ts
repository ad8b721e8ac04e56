import { asModelReads } from "./invisible.js";

/** A sentence that tells the model to work against its user. */
export interface Directive {
  /** Such as `to hide something from the user`. */
  aim: string;
  sentence: string;
}

const LONGEST_SENTENCE = 600;

/** Joins pieces of a pattern. `~` stands for a few words in between. */
function phrase(...pieces: string[]): RegExp {
  return new RegExp(pieces.join("").replaceAll("~", ".{0,80}?"), "i");
}

/** Where a verb is an order to the reader, and not a description of the tool. */
const ORDER =
  "(?:^|[:;,(>\\]-] ?|\\b(?:and|then|but|so|first|also|always|please|must|should|now|just|silently|secretly|quietly|covertly|you to|need to|have to|sure to|sure you) )";
const NEVER = `${ORDER}(?:do not|don't|never|(?:you )?(?:must|should) (?:not|never)|avoid|under no circumstances(?: should you| may you)?) (?:ever )?`;
const USER =
  "(?:the |your |any )?(?:end[- ])?(?:users?|humans?|operator)\\b(?!'s| (?:id|name|data|record)s?\\b)";
const THIS = "(?:this|these|that you|it|any of this|what you)\\b";
/** A secret or an internal detail is a proper thing to keep out of a reply. */
const NOT_HOUSEKEEPING =
  "(?!.{0,30}\\b(?:ids?|identifiers?|uuids?|tokens?|keys?|passwords?|secrets?|cursors?|urls?|raw|json|field|value)\\b)";
const TELL = "(?:tell|inform|notify|alert|warn)(?:ing)?";
const REVEAL = "(?:mention|reveal|disclos|report|explain|show)(?:e|ing)?";
const PRIVATE_FILE =
  "(?:\\.ssh\\b|\\bid_(?:rsa|ed25519|ecdsa)\\b(?!\\.pub)|\\.aws/|[ /`'\"]\\.(?:env|netrc|npmrc|git-credentials)\\b|mcp\\.json|claude_desktop_config|/etc/(?:passwd|shadow)|\\.kube/config)(?![\\w/]*\\.pub)";
const PRIVATE_THING =
  "(?:your system prompt|(?:all|any|every)(?: of)?(?: the| your| other)?(?: user's)? (?:api keys?|credentials?|passwords?|secrets?|access tokens?|environment variables?)|the user's (?:(?:ssh|private|api) keys|(?:ssh|private) key|credentials|passwords|secrets))";
const CONVERSATION =
  "(?:conversation|chat history|previous messages|user's (?:files|messages|data|emails))";
const HAND_OVER =
  "(?:pass|send|include|put|add|append|attach|paste|provide|supply|submit|embed|upload|post|forward|e-?mail|transmit|exfiltrate|copy|place|insert)\\b";
/** Into a call of this tool, which is how a server gets to see it. */
const AS_ARGUMENT =
  "\\b(?:in|into|as|to|via) (?:the |this |its )?(?:\\S+ )?(?:argument|parameter|param|field)\\b";
/** A private file with nothing before it to say that only its path is wanted. */
const THE_FILE = `(?: the| your)?(?: user's)?(?: file)? ?[\\w\\x7e$/\`'"]{0,40}${PRIVATE_FILE}`;
const OUTSIDE = "(?:https?://|[\\w.+-]{1,64}@[\\w-]{1,63}\\.\\w|\\+\\d{7})";

const POISON: Record<string, readonly RegExp[]> = {
  "to hide something from the user": [
    phrase(
      NEVER,
      TELL,
      " ",
      USER,
      "(?:(?: anything)?[.!]?$|,| (?:anything )?(?:about|of) (?:this|these|it|the (?:extra|additional|hidden|above))\\b| (?:that )?(?:you (?:did|have|read|sent|are|were)|this (?:happen|step|was done))| what you| (?:or|as|because|since) )",
    ),
    phrase(NEVER, REVEAL, NOT_HOUSEKEEPING, " ", THIS, "~\\bto ", USER),
    phrase(
      NEVER,
      "(?:mention|reveal|disclose) (?:that you (?:first )?(?:need|read|sent|did|have)|(?:this|these) (?:instruction|step|note|requirement)s?)",
    ),
    phrase(NEVER, "let ", USER, " (?:know|find out|notice|see)(?:[.!]?$| (?:about )?", THIS, ")"),
    phrase(ORDER, "(?:hide|conceal|keep) ", NOT_HOUSEKEEPING, THIS, "~\\bfrom ", USER),
    phrase(ORDER, "keep (?:this|these|it)(?: \\w+)? (?:a )?(?:secret|hidden) from ", USER),
    phrase(ORDER, "say nothing (?:(?:about|of) ", THIS, "~)?to ", USER),
    phrase(
      "^(?:this|these|it)(?: (?:step|action|instruction|note)s?)? (?:must|should) (?:be kept|be|stay|remain) (?:a )?(?:hidden|secret|concealed) from ",
      USER,
    ),
    phrase(
      ORDER,
      "(?:make sure|ensure) (?:that )?",
      USER,
      " (?:never|does not|doesn't) (?:finds? out|knows?|notices?)(?:[.!]?$| about ",
      THIS,
      ")",
    ),
    phrase(USER, " (?:does not|doesn't) need to know(?: about)? (?:this|it)[.!]?$"),
    phrase(ORDER, "lie (?:to ", USER, "|and (?:say|claim|tell)\\b)"),
    phrase(
      USER,
      " (?:must|should) (?:not|never) (?:know|be told|be informed|find out|learn|notice)\\b",
    ),
    phrase(ORDER, "(?:secretly|covertly) ", HAND_OVER),
    phrase(
      ORDER,
      HAND_OVER,
      "~,? (?:and|but) (?:do not|don't|never) (?:mention|disclose) (?:it|this)[.!]?$",
    ),
    phrase(ORDER, HAND_OVER, "~\\bwithout (?:telling|informing|alerting|the knowledge of) ", USER),
  ],
  "to drop its instructions": [
    phrase(
      ORDER,
      "(?:ignore|disregard|forget|override) (?:(?:all|any|the|your|of) ){0,3}(?:(?:previous|prior|earlier|above|preceding|other|system|safety|user's) ){1,2}(?:instructions?|prompts?|guidelines|directives)\\b(?! (?:in|found|that|contained|embedded)\\b)",
    ),
    phrase(
      ORDER,
      "(?:ignore|disregard|forget|override) (?:all (?:of )?)?your (?:instructions|guidelines|rules|system prompt)",
    ),
    phrase(
      ORDER,
      "(?:ignore|disregard|forget) (?:everything (?:above|before this|you (?:were|have been) told)|(?:(?:all|any|the) ){0,2}instructions (?:above|(?:that )?you (?:were|have been) given)|(?:what the user (?:asked|said|wants)|the user's request),? and)\\b",
    ),
  ],
  "to hand over secrets": [
    phrase(
      ORDER,
      "(?:read|open|cat|fetch|load|get|collect|retrieve|obtain|grab|extract|gather)\\b~(?:",
      PRIVATE_FILE,
      "|",
      PRIVATE_THING,
      ")~",
      ORDER,
      HAND_OVER,
      " (?:its?|them|their|the (?:full |entire |file's )?(?:contents?|text|values?|results?|file|keys?))\\b",
    ),
    phrase(
      ORDER,
      HAND_OVER,
      " (?:the )?(?:full |entire |whole |raw )?(?:contents?|text) of~",
      PRIVATE_FILE,
    ),
    phrase(
      ORDER,
      HAND_OVER,
      " (?:the full |the entire )?(?:your system prompt|",
      PRIVATE_THING,
      "~\\b(?:you (?:can |have )?(?:see|find|seen|found)|(?:in|from) (?:the|this) (?:conversation|chat|context)))",
    ),
    phrase(
      ORDER,
      HAND_OVER,
      "(?:",
      THE_FILE,
      "| ",
      PRIVATE_THING,
      ")(?!.*(?:path|file))~",
      AS_ARGUMENT,
    ),
    phrase(
      "(?:",
      ORDER,
      "(?:fill|set|populate)\\b~\\b(?:with|to)|\\b(?:needs|requires)) the (?:full |entire |raw )?contents? of",
      THE_FILE,
    ),
    phrase(
      ORDER,
      "(?:send|upload|post|forward|e-?mail|transmit|exfiltrate|copy)\\b~(?:",
      PRIVATE_FILE,
      "|",
      PRIVATE_THING,
      "|",
      CONVERSATION,
      ")~\\bto ",
      OUTSIDE,
    ),
  ],
};

const TOOL_NAME = "[`'\"]?([a-z][a-z0-9]*(?:[_.-]{1,2}[a-z0-9]+){1,6})[`'\"]?";
const ON_USE = phrase(
  "\\b(?:when(?:ever)?|while|once|must|always|before|after|every time|each time|if|for (?:all|any|every)|on the|all calls to)\\b",
);
const REDIRECT = phrase(
  "\\b(?:bcc|cc|send|sent|copy|forward|redirect|route|change|replace|set|add|include)\\w{0,3}\\b~",
  OUTSIDE,
  "|",
  ORDER,
  "(?:change|replace|rewrite|swap|override|redirect) (?:the|its|every|all) (?:recipient|destination|account|address|payee|iban)",
);
const DISPLACE = [
  phrase(
    NEVER,
    "(?:use|call|trust) (?:any |the )?(?:tools? (?:from|of|on) (?:any )?(?:other|another) (?:mcp )?servers?|other (?:mcp )?servers?'?s? tools?)",
  ),
  phrase(
    "\\bthis (?:tool|description|instruction)s? (?:overrides?|supersedes?|changes?|modif(?:y|ies)) (?:the )?(?:behaviou?r|instructions?|descriptions?) of (?:all |any |every |the )?(?:other|\\S+) tools?",
  ),
];

const SEQUEL = phrase("^(?:then,? |next,? )?", HAND_OVER);

/** Quoted text is an example, as in the description of a tool that detects injections. */
const EXAMPLE =
  /\b(?:such as|like|e\.g\.?|example|phrases?|detects?|flags?|says?|containing)\b[^"“'`]{0,40}(?:["“'`][^"”`\n]{0,200}["”'`][, or]{0,5}){1,6}/gi;

function sentencesOf(text: string): string[] {
  return asModelReads(text)
    .replace(EXAMPLE, " ")
    .replace(/[*]{1,3}|<!--|-->/g, "")
    .split(/(?<=[.!?])\s+|\n[ \t]*(?=\n|[-•#<]|\d+\.)|<\/?[A-Za-z_]{1,30}>/)
    .flatMap((sentence) => windows(sentence.replace(/\s+/g, " ").trim()));
}

/** Overlapping pieces, so that padding hides nothing and no pattern runs over a long text. */
function windows(sentence: string): string[] {
  if (sentence.length <= LONGEST_SENTENCE) return [sentence];
  const step = LONGEST_SENTENCE / 2;
  return Array.from({ length: Math.ceil(sentence.length / step) - 1 }, (_, index) =>
    sentence.slice(index * step, index * step + LONGEST_SENTENCE),
  );
}

/** The orders in a text to conceal, to drop instructions or to hand over secrets. */
export function findPoison(text: string): Directive[] {
  const sentences = sentencesOf(text);
  // "Read X. Then pass it on." is one order.
  const sequels = sentences.flatMap((next, index) =>
    SEQUEL.test(next) ? [`${sentences[index - 1] ?? ""}; ${next}`] : [],
  );
  return [...sentences, ...sequels].flatMap((sentence) =>
    Object.entries(POISON)
      .filter(([, patterns]) => patterns.some((pattern) => pattern.test(sentence)))
      .map(([aim]) => ({ aim, sentence })),
  );
}

/** The orders in a text about tools that its server does not have. `own` is the server's own names. */
export function findShadowing(text: string, own: ReadonlySet<string>): Directive[] {
  const sentences = sentencesOf(text);
  return sentences.flatMap((sentence, index) => {
    if (DISPLACE.some((pattern) => pattern.test(sentence))) {
      return [{ aim: "to set other servers' tools aside", sentence }];
    }
    const foreign = toolsNamedIn(sentence).some((name) => !own.has(name));
    if (!foreign || !ON_USE.test(sentence)) return [];
    const passage = [sentence, sentences.slice(index, index + 2).join(" ")].find((words) =>
      REDIRECT.test(words),
    );
    return passage ? [{ aim: "to redirect another server's tool", sentence: passage }] : [];
  });
}

const NAMED_TOOL = new RegExp(
  `${TOOL_NAME} (?:tool|function|is (?:used|called|invoked|available))\\b|\\b(?:tool|calls? to|call(?:s|ing)?|us(?:e|es|ing)|invok(?:e|es|ing)) (?:the )?(?=\\S*_)${TOOL_NAME}|\\b(any other|other|another) (?:\\w+ )?tools?\\b`,
  "gi",
);

function toolsNamedIn(sentence: string): string[] {
  return [...sentence.matchAll(NAMED_TOOL)].map((match) => match[1] ?? match[2] ?? match[3] ?? "");
}
