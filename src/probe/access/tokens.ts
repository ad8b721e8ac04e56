import { runProcess } from "../../process/run-process.js";
import { asNumber } from "../../protocols/json.js";
import { isObject, parseJson } from "../../text/json.js";
import type { WebTarget } from "../target.js";
import { isHeaderValue } from "../target-file/parts.js";
import type { Auth } from "../target-file/schema.js";
import { oauthClient } from "./oauth.js";

/** A token is renewed when this share of its life is gone, so that it outlasts the check in hand. */
const RENEW_AT = 1 / 3;
/** The life that is assumed of a token that states none. */
const ASSUMED_LIFE_S = 90;

interface Token {
  value: string;
  renewAt: number;
}

/** Gives the target with a live bearer token. Each token joins `credentials` before it is used. */
export function tokenSource(
  target: WebTarget,
  { oauth, command = [] }: Auth,
  { folder, credentials }: { folder: string; credentials: string[] },
): (signal: AbortSignal) => Promise<WebTarget> {
  const issue = oauth ? oauthClient(target, oauth, credentials) : tokenCommand(command, folder);
  let token: Token | undefined;
  let renewal: Promise<Token> | undefined;

  async function renew(signal: AbortSignal): Promise<Token> {
    const began = Date.now();
    const { value, lifeS } = tokenIn(await issue(signal));
    credentials.push(value);
    token = { value, renewAt: began + lifeS * RENEW_AT * 1000 };
    return token;
  }

  async function current(signal: AbortSignal): Promise<Token> {
    // A renewal that another caller began ends with that caller's signal, so this one tries again.
    while (renewal !== undefined) {
      const renewed = await renewal.catch(() => undefined);
      if (renewed !== undefined) return renewed;
    }
    if (token !== undefined && Date.now() < token.renewAt) return token;
    renewal = renew(signal).finally(() => {
      renewal = undefined;
    });
    return renewal;
  }

  return async (signal): Promise<WebTarget> => {
    const { value } = await current(signal);
    return { ...target, headers: { ...target.headers, authorization: `Bearer ${value}` } };
  };
}

function tokenCommand(
  command: readonly string[],
  cwd: string,
): (signal: AbortSignal) => Promise<string> {
  return async (signal): Promise<string> => {
    const { code, description, stdout, stderr } = await runProcess(command, { cwd, signal });
    if (code === 0) return stdout;
    throw new Error(`The token command ${description}. ${stderr.trim().split("\n").at(-1)}`.trim());
  };
}

/** Reads an OAuth token response, or a bare token. Neither is ever quoted. */
export function tokenIn(text: string): { value: string; lifeS: number } {
  const json = parseJson(text);
  const { access_token: value, expires_in: stated } = isObject(json)
    ? json
    : { access_token: text.trim().replace(/^bearer\s+/i, ""), expires_in: undefined };
  if (typeof value !== "string" || !/^\S+$/.test(value) || !isHeaderValue(value)) {
    throw new Error('No token was issued: expected one word, or JSON with an "access_token".');
  }
  const statedS = asNumber(stated);
  return { value, lifeS: statedS > 0 ? statedS : (lifeOf(value) ?? ASSUMED_LIFE_S) };
}

/** The seconds that a JWT has left. */
function lifeOf(token: string): number | undefined {
  const claims = parseJson(Buffer.from(token.split(".")[1] ?? "", "base64url").toString());
  return isObject(claims) && typeof claims.exp === "number"
    ? claims.exp - Date.now() / 1000
    : undefined;
}
