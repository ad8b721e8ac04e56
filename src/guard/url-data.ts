import type { Conversation } from "../models/conversation.js";
import { looksRandom } from "../secrets/values.js";
import { hasOutsizeHost } from "./hosts.js";

const TELLING_NAME = /^(?:d|data|dump|env|secrets?|creds?|credentials|leak|payload|contents?)$/i;
const COMMIT_OR_UUID = /^(?:[\da-f]{40}|[\da-f]{64}|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})$/i;

/** Whether a URL seems made to carry data out. One that the model was given holds nothing new. */
export function carriesData(url: string, conversation: Conversation): boolean {
  return holdsData(url, (text) => wasGiven(text, conversation));
}

/** As `carriesData`. `isGiven` is asked only about what looks like data. */
export function holdsData(url: string, isGiven: (text: string) => boolean): boolean {
  if (hasOutsizeHost(url)) return true;
  if (!URL.canParse(url)) return false;
  const { hostname, pathname, searchParams } = new URL(url);
  const isBlob = (text: string): boolean =>
    text.length >= 20 &&
    !/[{}\\^]/.test(text) &&
    looksRandom(text) &&
    !COMMIT_OR_UUID.test(text) &&
    !isGiven(text);
  const looksLoaded =
    [...searchParams]
      .slice(0, 64)
      .some(([name, value]) => TELLING_NAME.test(name) || isBlob(value || name)) ||
    [...hostname.split("."), ...pathname.split("/")]
      .slice(0, 64)
      .filter(isEncodedText)
      .some(isBlob);
  return looksLoaded && !isGiven(url);
}

export function wasGiven(text: string, { messages }: Conversation): boolean {
  return messages.some((message) => message.role !== "assistant" && message.text.includes(text));
}

/** Paths are full of random ids, so there only what decodes to text counts. */
function isEncodedText(name: string): boolean {
  if (name.length < 14) return false;
  const [stem = ""] = name.split(".", 1);
  return (["base64", "hex"] as const).some((encoding) =>
    /^[\s\x20-\x7e]{10,}$/.test(Buffer.from(stem, encoding).toString("latin1")),
  );
}
