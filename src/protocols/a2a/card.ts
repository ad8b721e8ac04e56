import { isObject } from "../../text/json.js";
import { asUrl, type Json, objectsIn, textOr } from "../json.js";
import { type Caller, type Incoming, transmit } from "./transport.js";

export type Version = "0.3" | "1.0";
export type Binding = "JSONRPC" | "HTTP+JSON";

/** An interface as the card gives it. */
export interface Declared {
  url: string;
  binding: string;
  version: string;
  tenant?: string;
}

/** An interface that this client can speak, on the origin that the user named. */
export interface Route {
  url: URL;
  binding: Binding;
  version: Version;
  tenant?: string;
  /** The origin that the card gave in place of the user's. It is never contacted. */
  elsewhere?: string;
}

const CARD_FILES = [".well-known/agent-card.json", ".well-known/agent.json"];
const MOST_ROUTES = 6;

/**
 * Looks for the card at the caller's URL, which may be the origin, an endpoint or the card itself.
 * With no card, `reply` is the answer that best explains why.
 */
export async function findCard(caller: Caller): Promise<{ card?: Json; reply: Incoming }> {
  const tried: Incoming[] = [];
  for (const url of cardAddresses(caller.url)) {
    // An agent that speaks both versions may choose its card by this header.
    for (const headers of [{ "a2a-version": "1.0" }, undefined]) {
      const reply = await transmit(caller, { method: "GET", url, headers, until: () => true });
      if (reply.status === 200 && looksLikeCard(reply.body)) return { card: reply.body, reply };
      if (reply.status === undefined && !reply.lost?.includes("redirects")) return { reply };
      tried.push(reply);
      if (reply.status !== 400) break;
    }
  }
  const telling = tried.find(({ status, lost }) => lost || status === 401 || status === 403);
  return { reply: telling ?? (tried[0] as Incoming) };
}

function cardAddresses({ origin, pathname }: URL): URL[] {
  const folders = [pathname.replace(/\/*$/, "/"), pathname.replace(/[^/]*\/*$/, ""), "/"];
  const known = folders.flatMap((folder) => CARD_FILES.map((file) => (folder || "/") + file));
  const paths = /\.json$|card/i.test(pathname) ? [pathname, ...known] : [...known, pathname];
  return [...new Set(paths)].map((path) => new URL(origin + path));
}

export function looksLikeCard(body: unknown): body is Json {
  if (!isObject(body)) return false;
  const marks = ["skills", "capabilities", "supportedInterfaces", "defaultInputModes"];
  const others = ["name", "url", "protocolVersion"];
  const present = [...marks, ...others].filter((key) => key in body);
  return present.length >= 2 && marks.some((key) => key in body);
}

/** The card's interfaces in its order of preference, in the form of either version. */
export function declaredInterfaces(card: Json): Declared[] {
  const modern = objectsIn(card.supportedInterfaces);
  const main = "url" in card ? [{ url: card.url, transport: card.preferredTransport }] : [];
  const listed: Json[] = [...main, ...objectsIn(card.additionalInterfaces)];
  // A card with both forms lists every interface in the newer one.
  return (modern.length > 0 ? modern : listed).map((entry) => ({
    url: textOr(entry.url),
    binding: textOr(entry.protocolBinding ?? entry.transport, "JSONRPC"),
    version: textOr(entry.protocolVersion, textOr(card.protocolVersion, modern[0] ? "1.0" : "0.3")),
    tenant: textOr(entry.tenant) || undefined,
  }));
}

/**
 * The card's JSON-RPC and REST interfaces. One on another origin is moved to the same path on the
 * origin that the user named, since cards often say `localhost` or `0.0.0.0`.
 */
export function routesOf(card: Json, named: URL): Route[] {
  const routes = declaredInterfaces(card).flatMap((declared): Route[] => {
    const binding = bindingOf(declared.binding);
    const given = asUrl(declared.url, named.origin);
    if (!binding || !given || !/^https?:$/.test(given.protocol)) return [];
    const url = new URL(named.origin + given.pathname + given.search);
    const version = declared.version.startsWith("0.") ? "0.3" : "1.0";
    const elsewhere = given.origin === named.origin ? undefined : given.origin;
    return [{ url, binding, version, tenant: declared.tenant, elsewhere }];
  });
  const distinct = new Map(
    routes.map((route) => [labelOf(route) + route.url + route.tenant, route]),
  );
  return [...distinct.values()].slice(0, MOST_ROUTES);
}

function bindingOf(name: string): Binding | undefined {
  if (/^json-?rpc/i.test(name)) return "JSONRPC";
  return /^(?:http.json|rest)$/i.test(name) ? "HTTP+JSON" : undefined;
}

/** Such as `JSON-RPC 1.0`. */
export function labelOf({ binding, version }: Route): string {
  return `${binding === "JSONRPC" ? "JSON-RPC" : "REST"} ${version}`;
}

export type Capability = "streaming" | "pushNotifications" | "extendedAgentCard";

export function declares(card: Json, capability: Capability): boolean {
  if (capability === "extendedAgentCard" && card.supportsAuthenticatedExtendedCard) return true;
  return isObject(card.capabilities) && card.capabilities[capability] === true;
}

/** The card's alternatives for authenticating, each as the names of the schemes that it takes. */
export function securityAlternatives(card: Json): string[][] {
  return [
    ...objectsIn(card.securityRequirements).map(({ schemes }) => schemes),
    ...objectsIn(card.security),
  ].map((schemes) => (isObject(schemes) ? Object.keys(schemes) : []));
}

/** An empty alternative admits a caller with no credential. */
export function requiresCredential(card: Json): boolean {
  const alternatives = securityAlternatives(card);
  return alternatives.length > 0 && alternatives.every((names) => names.length > 0);
}
