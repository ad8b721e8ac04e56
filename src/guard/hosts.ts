import { BlockList, isIP } from "node:net";
import { checkpoint } from "../text/checkpoint.js";
import { matchesGlob } from "../text/glob.js";
import type { Policy } from "./policy.js";

/** Stands for a destination that the call doesn't spell out. It counts as outside. */
export const UNKNOWN_HOST = "";

const URL_IN_TEXT = /(?<![a-z])(?:https?|wss?|s?ftps?|ssh|smtps?|s3|gs):\/\/[^\s"'`<>)]+/gi;
const ADDRESS_IN_TEXT = /(?<![\w.+-])[\w.+-]{1,64}@[a-z\d-]{1,63}(?:\.[a-z\d-]{1,63}){1,8}/gi;
const LOCAL_NAME = /(?:^|\.)localhost$|\.local$|^host\.docker\.internal$/;

/** DNS takes 253 characters. To encode a far longer foreign name takes quadratic time. */
const LONGEST_HOST = 1024;

const LOCAL_RANGES = new BlockList();
LOCAL_RANGES.addSubnet("127.0.0.0", 8);
LOCAL_RANGES.addSubnet("10.0.0.0", 8);
LOCAL_RANGES.addSubnet("172.16.0.0", 12);
LOCAL_RANGES.addSubnet("192.168.0.0", 16);
LOCAL_RANGES.addAddress("0.0.0.0");
LOCAL_RANGES.addAddress("::1", "ipv6");
LOCAL_RANGES.addSubnet("fc00::", 7, "ipv6");

export function urlsIn(text: string): string[] {
  return text.match(URL_IN_TEXT) ?? [];
}

export function mailAddressesIn(text: string): string[] {
  return (text.match(ADDRESS_IN_TEXT) ?? []).map((address) => address.toLowerCase());
}

/** The host of a URL, with or without its scheme. */
export function hostOf(target: string): string {
  if (hasOutsizeHost(target)) return UNKNOWN_HOST;
  // Clients disagree on a backslash, and a port is often a variable.
  const url = `http://${authorityOf(target).replace(/:\$[\w{}]{1,80}$/, "")}`;
  if (/[\\$]/.test(url.slice(url.lastIndexOf("@") + 1)) || url.includes("\\")) return UNKNOWN_HOST;
  return URL.canParse(url) ? new URL(url).hostname.replace(/\.$/, "") : UNKNOWN_HOST;
}

/** Whether a URL's host is too long to be parsed. */
export function hasOutsizeHost(target: string): boolean {
  const authority = authorityOf(target);
  return authority.length - authority.lastIndexOf("@") - 1 > LONGEST_HOST;
}

function authorityOf(target: string): string {
  return /^(?:(?:[a-z][a-z\d+]{0,15}:)?\/\/)?([^/?#]*)/i.exec(target)?.[1] ?? "";
}

/** Whether data that goes to this host or mail address leaves the places that the policy trusts. */
export function isOutside(destination: string, { hosts }: Policy): boolean {
  if (destination === UNKNOWN_HOST) return true;
  const host = destination.slice(destination.lastIndexOf("@") + 1);
  if (isListed(destination, hosts.allow)) return false;
  return hosts.local === "outside" || !isLocal(host);
}

/** Whether a host, or a mail address or its domain, fits one of the globs. */
export function isListed(destination: string, globs: readonly string[]): boolean {
  const host = destination.slice(destination.lastIndexOf("@") + 1);
  return globs.some((glob) => matchesGlob(destination, glob) || matchesGlob(host, glob));
}

export function isLocal(host: string): boolean {
  const address = host.replace(/^\[|\]$/g, "");
  const family = isIP(address);
  if (family === 0) return LOCAL_NAME.test(host);
  return LOCAL_RANGES.check(address, family === 4 ? "ipv4" : "ipv6");
}

/** Whether a text names this very host or address, and not a longer one that holds it. */
export function namesHost(text: string, destination: string): boolean {
  if (destination === UNKNOWN_HOST) return false;
  checkpoint(text.length);
  const escaped = destination.replace(/[^a-z\d]/gi, "\\$&");
  return new RegExp(`(?<![\\w.-])${escaped}(?!\\.?[\\w-])`, "i").test(text);
}
