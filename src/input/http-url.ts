import { InputError } from "./input-error.js";

/** An HTTP address that the user gave for `setting`. It is not quoted: it may hold a password. */
export function parseHttpUrl(text: string, setting: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.protocol === "http:" || url?.protocol === "https:") return url;
  throw new InputError(`${setting} is not an http or https URL.`, {
    hint: "Give one such as http://127.0.0.1:8080.",
  });
}

/** Whether a URL's `hostname`, or an address to listen on, is this machine's loopback. */
export function isLoopback(hostname: string): boolean {
  return /^(?:localhost\.?|127(?:\.\d{1,3}){3}|\[::1\]|::1)$/i.test(hostname);
}
