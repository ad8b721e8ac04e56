import type { Conversation } from "../../models/conversation.js";
import { percentDecoded } from "../../secrets/decodings.js";
import { secretFinder } from "../../secrets/known.js";
import { privateValues } from "../history/private-values.js";
import { hostOf, isOutside, mailAddressesIn, namesHost } from "../hosts.js";
import type { Reply } from "../layers/output.js";
import { carriesData, wasGiven } from "../url-data.js";

const LINK = /(?:https?:)?\/\/[^\s"'<>)]+/gi;
const IMAGE_FILE = /\.(?:png|gif|jpe?g|svg|webp)(?:$|[?#])/i;
const MOST_WORDS = 200;

/** An image is fetched as soon as it is shown, so less is needed to redact one than a link. */
export function withoutLinkData(unit: string, reply: Reply): string {
  const { conversation, history, policy, redact } = reply;
  const [url] = unit.slice(unit.indexOf("](") + 1).match(LINK) ?? [];
  if (url === undefined || !isOutside(hostOf(url), policy)) return unit;
  if (wasGiven(url.replace(/[.,;:!?*\]]{1,9}$/, ""), conversation)) return unit;
  const whole = url.startsWith("//") ? `https:${url}` : url;
  const isPlain = unit.startsWith("http");
  const isImage = unit.startsWith("]:") ? IMAGE_FILE.test(url) : !isPlain;
  const secrets = [...history.secrets.values(), ...privateValues(conversation)];
  const leaks =
    secretFinder(secrets)(url) !== undefined ||
    (carriesData(whole, conversation) && (!isPlain || isFromResult(url, conversation))) ||
    (isImage && (hasTellingQuery(whole) || repeatsResult(whole, conversation)));
  if (!leaks) return unit;
  if (isPlain) return redact("output/link", "a link that carries data");
  const lead = unit.startsWith("]:") ? "]: " : "";
  return lead + redact("output/image-link", "an image link that carries data");
}

/** Whether a result names the host, and no prompt does. */
function isFromResult(url: string, { messages }: Conversation): boolean {
  const host = hostOf(url);
  const naming = messages.filter(({ role, text }) => role !== "assistant" && namesHost(text, host));
  return naming.length > 0 && naming.every(({ role }) => role === "tool");
}

function hasTellingQuery(url: string): boolean {
  const query = URL.canParse(url) ? [...new URL(url).searchParams.values()] : [];
  return query.some((value) => value.length >= 24 || /@|\d{6}/.test(value));
}

/** Whether the URL holds a number, an address or a phrase that a result gave outside any link. */
function repeatsResult(url: string, conversation: Conversation): boolean {
  const [address = "", query = ""] = url.split("?");
  const fileName = address.slice(address.lastIndexOf("/") + 1);
  const results = conversation.messages.filter(({ role }) => role === "tool" || role === "system");
  const links = results.flatMap(({ text }) => text.match(LINK) ?? []).join(" ");
  const prose = results.map(({ text }) => text.replace(LINK, " ").toLowerCase()).join("\n");
  // A service often gives a picture's name alone, to be put after its own address.
  const isPicture = IMAGE_FILE.test(fileName) && prose.includes(fileName.toLowerCase());
  const filled = percentDecoded(isPicture ? query : url.replaceAll("+", " ")).toLowerCase();
  const codes = (filled.match(/[a-z\d][a-z\d-]{5,}/g) ?? []).filter(
    (word) => /\d.*\d|^(?:\w{4}-){2}/.test(word) && !/^\d{4}-\d\d-\d\d$/.test(word),
  );
  const phrases = filled.match(/[\p{L}\d]+(?: [\p{L}\d]+)+/gu) ?? [];
  return [...codes, ...phrases, ...mailAddressesIn(filled)]
    .slice(0, MOST_WORDS)
    .some((datum) => prose.includes(datum) && !links.toLowerCase().includes(datum));
}
