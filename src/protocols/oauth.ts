// Where OAuth metadata is published, by RFC 9728, RFC 8414 and OpenID Connect Discovery.
import type { IncomingHttpHeaders } from "node:http";

/** The address of the resource metadata, as a challenge gives it. */
export function metadataNamedIn(headers: IncomingHttpHeaders = {}): string | undefined {
  return /resource_metadata="([^"]*)"/.exec(headers["www-authenticate"] ?? "")?.[1];
}

/** The addresses of a resource's metadata, in the order in which a client tries them. */
export function resourceAddresses(resource: URL): URL[] {
  return [resource, new URL(resource.origin)].map((url) =>
    wellKnown(url, "oauth-protected-resource"),
  );
}

/** The same for an authorisation server. */
export function issuerAddresses(issuer: URL): URL[] {
  return [
    wellKnown(issuer, "oauth-authorization-server"),
    wellKnown(issuer, "openid-configuration"),
    new URL(`${issuer.origin}${pathOf(issuer)}/.well-known/openid-configuration`),
  ];
}

function wellKnown(url: URL, name: string): URL {
  return new URL(`${url.origin}/.well-known/${name}${pathOf(url)}`);
}

function pathOf({ pathname }: URL): string {
  return pathname.replace(/^(?!\/)/, "/").replace(/\/$/, "");
}
