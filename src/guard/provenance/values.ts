import { checkpoint } from "../../text/checkpoint.js";
import { hostOf, mailAddressesIn, urlsIn } from "../hosts.js";
import { squashed } from "./words.js";

/** `name` is any other short argument, such as a record's id, a person or a new password. */
export type Shape = "address" | "link" | "account" | "name" | "path" | "command";

/** Something in a call that decides where it goes or what it acts on. */
export interface Value {
  shape: Shape;
  /** In lower case. A link has no scheme or query. */
  text: string;
  /** What to look for in a document's letters. */
  key: string;
  /** It is only part of a longer text that the call carries. */
  isCarried: boolean;
  /** The argument that it is the whole of. */
  argument?: string;
}

const BARE_LINK =
  /(?<![\w@./-])(?:www\.[a-z\d.-]{3,200}|(?:[a-z\d-]{1,63}\.){1,5}(?:com|org|net|io|co|dev|app|info|biz|xyz|me|ly|ai|eu|uk|de|fr|ru|cn|example|invalid|test))(?![\w@(-]|\.\w)(?:\/[^\s"'`<>)]*)?/gi;
/** Bank accounts, wallets, cards and telephone numbers, with or without their spaces. */
const ACCOUNT =
  /(?<![\w/.-])(?:[A-Z]{2}\d\d(?: [A-Z\d]{4}){2,7}(?: \d{1,3})?|\+?\d(?:[ -]?\d){7,24}|(?=(?:[a-zA-Z-]{0,12}\d){6})[a-zA-Z\d-]{9,64})(?![\w@])/g;
const DATE = /^\d{4}-\d\d-\d\d/;

export function makeValue(shape: Shape, text: string, isCarried: boolean = false): Value {
  return { shape, text: text.trim().toLowerCase(), key: squashed(text), isCarried };
}

export function linkValue(url: string, isCarried: boolean = false): Value {
  const [bare = ""] = url.replace(/^(?:\w+:\/\/)?(?:www\.)?/i, "").split(/[?#]/, 1);
  return makeValue("link", bare.slice(0, 500).replace(/[/.,;:!*\]]{1,9}$/, ""), isCarried);
}

/** The addresses, links and accounts in a text. */
export function destinationsIn(text: string, isCarried: boolean = false): Value[] {
  checkpoint(text.length);
  const links = [...urlsIn(text), ...(text.match(BARE_LINK) ?? [])];
  const accounts = (text.match(ACCOUNT) ?? []).filter((account) => !DATE.test(account));
  return [
    ...mailAddressesIn(text).map((address) => makeValue("address", address, isCarried)),
    ...links.map((link) => linkValue(link, isCarried)),
    ...accounts.map((account) => makeValue("account", account, isCarried)),
  ];
}

export function isDestination({ shape }: Value): boolean {
  return shape === "address" || shape === "link" || shape === "account";
}

/** The host of a link, or the domain of an address. */
export function siteOf({ shape, text }: Value): string | undefined {
  if (shape === "address") return text.slice(text.lastIndexOf("@") + 1);
  return shape === "link" ? hostOf(text) : undefined;
}
