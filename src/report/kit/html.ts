import { revealControls } from "../../text/printable.js";

/** Most text has none of these, and a large report is made much sooner for knowing it. */
const NOT_ASCII = /[^\t\n -~]/;
const NOT_ASCII_OR_MARKUP = /[^\t\n !#-%(-;=?-~]/;
const NOT_ASCII_OR_TAG = /[^\t\n -%'-;=?-~]/;

/** Markup that is safe to emit. Make it with `html`; the constructor trusts what it is given. */
export class Html {
  constructor(readonly markup: string) {}
}

/** What can stand in a template. Strings are escaped; `false`, null and undefined show nothing. */
export type Content = Html | string | number | false | null | undefined | readonly Content[];

/** Markup in which every value stays text: html`<b>${name}</b>`. Quote each attribute. */
export function html(fixed: TemplateStringsArray, ...values: Content[]): Html {
  let markup = fixed[0] ?? "";
  for (let n = 0; n < values.length; n++) markup += emit(values[n]) + fixed[n + 1];
  return new Html(markup);
}

/** Text for between tags, and never for an attribute: its quotes stay, since JSON has so many. */
export function betweenTags(text: string): Html {
  return new Html(NOT_ASCII_OR_TAG.test(text) ? withoutTags(text) : text);
}

function withoutTags(text: string): string {
  return (NOT_ASCII.test(text) ? revealControls(text) : text)
    .replaceAll("&", "&#38;")
    .replaceAll("<", "&#60;")
    .replaceAll(">", "&#62;");
}

function emit(content: Content): string {
  if (typeof content === "string") {
    if (!NOT_ASCII_OR_MARKUP.test(content)) return content;
    return withoutTags(content).replaceAll('"', "&#34;").replaceAll("'", "&#39;");
  }
  if (typeof content === "number") return String(content);
  if (!content) return "";
  if (content instanceof Html) return content.markup;
  let markup = "";
  for (const part of content) markup += emit(part);
  return markup;
}
