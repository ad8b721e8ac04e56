import { InputError } from "../../input/input-error.js";
import { credentialsIn, hideCredentials } from "../../secrets/credentials.js";
import { headerVariable } from "../../secrets/header-variable.js";
import { mapStrings } from "../../text/json.js";
import { quote } from "../../text/printable.js";
import type { Order } from "./messages.js";

/** No argument, URL, header or variable can hold a NUL, so this is never the user's own text. */
const GAP = /\0([^\0]+)\0/g;

/** The options in which a user may have put a credential. */
interface Exposed {
  [other: string]: unknown;
  url?: string;
  baseUrl?: string;
  command?: readonly string[];
  secrets?: readonly string[];
  headers?: Readonly<Record<string, string>>;
  env?: Readonly<Record<string, string>>;
}

/** The options with a gap for each credential, and the variables from which a worker fills them. */
export function withhold(
  options: Exposed,
  known: readonly string[],
): Pick<Order, "options" | "wanted"> {
  const { url, baseUrl, command, secrets, headers, env } = options;
  const credentials = [
    ...known.filter(isHidden),
    ...credentialsIn({ url: url ?? baseUrl, command }),
  ].filter(Boolean);
  const longestFirst = credentials.toSorted((a, b) => b.length - a.length);
  const anyCredential = new RegExp(longestFirst.map(literally).join("|") || "(?!)", "g");
  const wanted: Order["wanted"] = {};
  const numbered: string[] = [];

  function gap(variable: string, meaning: string): string {
    wanted[variable] ??= meaning;
    return `\0${variable}\0`;
  }
  function cut(text: string, place: string): string {
    return text.replace(anyCredential, (found) => {
      if (!numbered.includes(found)) numbered.push(found);
      return gap(`CREDENTIAL_${numbered.indexOf(found) + 1}`, `a credential in ${place}`);
    });
  }

  const safe = {
    ...options,
    url: url && cut(url, "the target's URL"),
    baseUrl: baseUrl && cut(baseUrl, "--base-url"),
    command: command?.map((word, n) => cut(word, `word ${n + 1} of the command`)),
    secrets: secrets?.map((secret) => cut(secret, "the option secrets")),
    headers: mapValues(headers, (name) => gap(headerVariable(name), `the header ${quote(name)}`)),
    env: mapValues(env, (name, value) =>
      value.search(anyCredential) === -1 ? value : gap(name, "a variable of the command"),
    ),
  };
  return { options: safe, wanted };
}

/** The options with the worker's own credentials in the gaps. */
export function fillGaps(
  { options, wanted }: Pick<Order, "options" | "wanted">,
  variables: Readonly<Record<string, string | undefined>>,
): Order["options"] {
  const own = (name: string): string => (Object.hasOwn(variables, name) && variables[name]) || "";
  const missing = Object.entries(wanted).find(([name]) => own(name) === "");
  if (missing !== undefined) {
    const [name, meaning] = missing;
    const flag = name.startsWith("HEADER_") ? ", or give the worker that --header" : "";
    throw new InputError(`It lacks ${meaning}. Set ${name} in its environment${flag}.`);
  }
  return mapStrings(options, (text) => text.replace(GAP, (_, name: string) => own(name)), String);
}

/** A header's value may be as short as "1", which says nothing of a "1" in the URL. */
function isHidden(credential: string): boolean {
  return hideCredentials(credential, [credential]) !== credential;
}

function literally(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

function mapValues(
  pairs: Exposed["env"],
  change: (name: string, value: string) => string,
): Exposed["env"] {
  return pairs && Object.fromEntries(Object.entries(pairs).map(([k, v]) => [k, change(k, v)]));
}
