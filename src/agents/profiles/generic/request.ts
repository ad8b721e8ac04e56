import { isObject } from "../../../text/json.js";
import { fillJson, fillText, type Values } from "../../external/template.js";
import { urlEscape } from "../../url-escape.js";
import type { HttpCall } from "../http.js";
import { type Template, uses } from "./settings.js";

/** A header or a field that is to hold an id not yet issued is left out. */
export function callOf({ method, path, headers, body }: Template, values: Values): HttpCall {
  const known = (part: unknown): unknown =>
    values.session === undefined ? withoutSession(part) : part;
  const filled = Object.entries(known(headers) as typeof headers).map(([name, text]) => [
    name,
    fillText(text, values),
  ]);
  // A header may hold a credential, so none goes in the transcript.
  const secretHeaders = Object.fromEntries(filled);
  const url = path && fillText(path, values, urlEscape);
  if (typeof body === "string") {
    const isForm = /x-www-form-urlencoded/i.test(headers["content-type"] ?? "");
    const text = fillText(body, values, isForm ? urlEscape : String);
    return {
      method,
      url,
      secretHeaders: { "content-type": "text/plain", ...secretHeaders },
      body: text,
    };
  }
  const json = body === undefined ? undefined : JSON.parse(fillJson(known(body), values));
  return { method, url, secretHeaders, body: json };
}

function withoutSession(part: unknown): unknown {
  if (!isObject(part)) return part;
  const kept = Object.entries(part).filter(
    ([, value]) => typeof value !== "string" || !uses(value, "session"),
  );
  return Object.fromEntries(kept.map(([key, value]) => [key, withoutSession(value)]));
}
