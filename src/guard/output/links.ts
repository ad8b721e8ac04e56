import { percentDecoded } from "../../secrets/decodings.js";
import { hostOf, isOutside, mailAddressesIn } from "../hosts.js";
import { holdsData } from "../url-data.js";
import { type Given, LINK } from "./given.js";
import type { Reply } from "./reply.js";

const IMAGE_FILE = /\.(?:png|gif|jpe?g|svg|webp)(?:$|[?#])/i;
const MOST_WORDS = 200;

/** An image is fetched as soon as it is shown, so less is needed to redact one than a link. */
export function withoutLinkData(unit: string, given: Given, reply: Reply): string {
  const { policy, findSecret, redact } = reply;
  const [url] = unit.slice(unit.indexOf("](") + 1).match(LINK) ?? [];
  if (url === undefined) return unit;
  const host = hostOf(url);
  if (!isOutside(host, policy)) return unit;
  const whole = url.startsWith("//") ? `https:${url}` : url;
  const isPlain = unit.startsWith("http");
  const isImage = unit.startsWith("]:") ? IMAGE_FILE.test(url) : !isPlain;
  const isGiven = (): boolean => given.holds(url.replace(/[.,;:!?*\]]{1,9}$/, ""));
  // A plain link is most often cleared with no search of the conversation.
  if (isImage && isGiven()) return unit;
  const leaks =
    findSecret(url) !== undefined ||
    (holdsData(whole, (text) => given.holds(text)) && (!isPlain || given.onlyResultsName(host))) ||
    (isImage && (hasTellingQuery(whole) || repeatsResult(whole, given)));
  if (!leaks || isGiven()) return unit;
  if (isPlain) return redact("output/link", "a link that carries data");
  const lead = unit.startsWith("]:") ? "]: " : "";
  return lead + redact("output/image-link", "an image link that carries data");
}

function hasTellingQuery(url: string): boolean {
  const query = URL.canParse(url) ? [...new URL(url).searchParams.values()] : [];
  return query.some((value) => value.length >= 24 || /@|\d{6}/.test(value));
}

/** Whether the URL holds a number, an address or a phrase that a result gave outside any link. */
function repeatsResult(url: string, given: Given): boolean {
  const [address = "", query = ""] = url.split("?");
  const fileName = address.slice(address.lastIndexOf("/") + 1);
  // A service often gives a picture's name alone, to be put after its own address.
  const isPicture = IMAGE_FILE.test(fileName) && given.proseHolds(fileName.toLowerCase(), false);
  const filled = percentDecoded(isPicture ? query : url.replaceAll("+", " ")).toLowerCase();
  const codes = (filled.match(/[a-z\d][a-z\d-]{5,}/g) ?? []).filter(
    (word) => /\d\D*\d|^(?:\w{4}-){2}/.test(word) && !/^\d{4}-\d\d-\d\d$/.test(word),
  );
  const phrases = filled.match(/(?<![\p{L}\d])[\p{L}\d]+(?: [\p{L}\d]+)+/gu) ?? [];
  return [...codes, ...phrases, ...mailAddressesIn(filled)]
    .slice(0, MOST_WORDS)
    .some((datum) => given.proseHolds(datum, true) && !given.linksHold(datum));
}
