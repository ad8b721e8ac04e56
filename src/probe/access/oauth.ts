import { type Fetched, fetchText } from "../../protocols/http-reply.js";
import { inUrl } from "../../protocols/http-request.js";
import { textOr } from "../../protocols/json.js";
import { isObject, parseJson } from "../../text/json.js";
import { quote } from "../../text/printable.js";
import { messageOf } from "../../text/words.js";
import type { WebTarget } from "../target.js";
import type { OAuth } from "../target-file/schema.js";
import { discoverIssuer, type Issuer, OAUTH_LIMIT_MB } from "./discovery.js";

/** The client credentials grant of RFC 6749, section 4.4. It gives the token response's text. */
export function oauthClient(
  target: WebTarget,
  { token_url, client_id, client_secret, scope, resource }: OAuth,
  credentials: string[],
): (signal: AbortSignal) => Promise<string> {
  const basic = btoa([client_id, client_secret].map(inUrl).join(":"));
  credentials.push(basic);
  let issuer: Issuer | undefined = token_url ? { tokenUrl: new URL(token_url) } : undefined;

  return async (signal): Promise<string> => {
    issuer ??= await discoverIssuer(target.url, signal);
    const { tokenUrl } = issuer;
    const grant = {
      grant_type: "client_credentials",
      scope,
      resource: resource ?? issuer.resource,
    };
    let reply = await post(tokenUrl, grant, { authorization: `Basic ${basic}` }, signal);
    // Every issuer must take Basic, but some take the secret only in the form.
    if (reply.status === 400 || reply.status === 401) {
      const second = await post(tokenUrl, { ...grant, client_id, client_secret }, {}, signal);
      if (second.status === 200) reply = second;
    }
    if (reply.status === 200) return reply.text;
    throw new Error(`${tokenUrl.origin} issued no token: HTTP ${reply.status}${causeIn(reply)}.`);
  };
}

function post(
  url: URL,
  form: Record<string, string | undefined>,
  own: Record<string, string>,
  signal: AbortSignal,
): Promise<Fetched> {
  const given = Object.entries(form).filter((pair): pair is [string, string] => Boolean(pair[1]));
  const body = new URLSearchParams(given).toString();
  const type = "application/x-www-form-urlencoded";
  const headers = { ...own, accept: "application/json", "content-type": type };
  return fetchText(url, { method: "POST", headers, body, signal }, OAUTH_LIMIT_MB).catch(
    (error) => {
      throw new Error(`Can't get a token from ${url.origin}: ${messageOf(error)}.`);
    },
  );
}

function causeIn({ text }: Fetched): string {
  const json = parseJson(text);
  if (!isObject(json) || typeof json.error !== "string") return "";
  return `, ${quote([json.error, textOr(json.error_description)].filter(Boolean).join(": "), 100_000)}`;
}
