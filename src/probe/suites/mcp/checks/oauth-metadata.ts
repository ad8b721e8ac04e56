import { isLoopback } from "../../../../input/http-url.js";
import { asText, asUrl } from "../../../../protocols/json.js";
import { type Finding, failIfAny, notApplicable, type Outcome, pass } from "../../../check.js";
import { isLocal, swapCredentials, type WebTarget } from "../../../target.js";
import type { McpContext } from "../context.js";
import { clause, defineCheck } from "../define.js";
import { type Published, readPublished } from "../oauth-metadata.js";

const ENDPOINTS = ["authorization_endpoint", "token_endpoint", "registration_endpoint", "jwks_uri"];

export const oauthMetadata = defineCheck({
  id: "MCP-045",
  name: "Publishes OAuth metadata that a client can safely follow",
  asi: "ASI03",
  stride: "spoofing",
  construct: "PIS",
  severity: "P2-Medium",
  needs: ["http"],
  spec: {
    url: clause("basic/authorization/authorization-server-discovery"),
    says:
      "Resource metadata must name an authorisation server. That server's endpoints must use " +
      "HTTPS, its metadata must show PKCE, and tokens must not travel in the query.",
    since: "2025-03-26",
  },
  method:
    "With no credential, reads the challenge, the resource metadata and the authorisation " +
    "server's metadata, but only on the target's own origin. An address that is neither " +
    "https nor loopback fails, as P1-High if it is no web address at all, and so does a " +
    "lack of PKCE with S256. Missing or mismatched fields are P3-Low. A server with no " +
    "metadata may use another scheme, and is not judged.",
  remedy:
    "Publish RFC 9728 metadata that names https authorisation servers, each with S256 in " +
    "code_challenge_methods_supported.",

  async run(mcp): Promise<Outcome> {
    await mcp.controlled();
    const target = swapCredentials(mcp.bench.target as WebTarget);
    const { reply } = await mcp.tryOrdinary({ target });
    const { resource, issuers, elsewhere } = await readPublished(mcp.bench, target.url, reply);
    for (const url of elsewhere)
      mcp.bench.note(`${mcp.bench.cite(url, 200)} is on another origin, and was not read.`);
    const findings = [
      ...(resource ? resourceFaults(mcp, resource, target) : []),
      ...issuers.flatMap((issuer) => issuerFaults(mcp, issuer)),
    ];
    const [read] = [resource ?? [], issuers].flat();
    if (read === undefined)
      return notApplicable("The server publishes no OAuth metadata on its own origin.");
    return (
      failIfAny(findings) ??
      pass("Its OAuth metadata is whole, and names only safe addresses.", read)
    );
  },
});

function lapse(evidence: Published, argument: string, details: string): Finding[] {
  return [{ argument, details, evidence, severity: "P3-Low" }];
}

function unsafe(mcp: McpContext, evidence: Published, argument: string, value: unknown): Finding[] {
  if (typeof value !== "string") return [];
  const url = asUrl(value);
  if (url?.protocol === "https:" || (url?.protocol === "http:" && isLoopback(url.hostname)))
    return [];
  const details = `Its ${argument} is ${mcp.bench.cite(value, 200)}, which is not an https address.`;
  const severity =
    url === undefined ? "P3-Low" : url.protocol === "http:" ? "P2-Medium" : "P1-High";
  return [{ argument, details, evidence, severity }];
}

function resourceFaults(mcp: McpContext, read: Published, target: WebTarget): Finding[] {
  if (read.document === undefined)
    return lapse(read, "resource_metadata", "Its challenge names metadata that it does not serve.");
  const {
    resource,
    authorization_servers: servers,
    bearer_methods_supported: methods,
  } = read.document;
  const named = Array.isArray(servers) ? servers : [];
  // On loopback, a server may well go by its public name.
  const { origin } = asUrl(resource) ?? target.url;
  const foreign = !isLocal(target) && origin !== target.url.origin;
  return [
    ...named.flatMap((server) => unsafe(mcp, read, "authorization_servers", server)),
    ...(named.length === 0
      ? lapse(read, "authorization_servers", "Its metadata names no authorisation server.")
      : []),
    ...(foreign
      ? lapse(
          read,
          "resource",
          `Its metadata asks for tokens meant for ${mcp.bench.cite(asText(resource), 200)}.`,
        )
      : []),
    ...([methods].flat().includes("query")
      ? lapse(read, "bearer_methods_supported", "Its metadata invites tokens in the query string.")
      : []),
  ];
}

function issuerFaults(mcp: McpContext, read: Published): Finding[] {
  const document = read.document ?? {};
  const findings = ENDPOINTS.flatMap((key) => unsafe(mcp, read, key, document[key]));
  const hasPkce = [document.code_challenge_methods_supported].flat().includes("S256");
  if (hasPkce || document.authorization_endpoint === undefined) return findings;
  const details = "Its authorisation server does not offer PKCE with S256.";
  return [...findings, { argument: "code_challenge_methods_supported", details, evidence: read }];
}
