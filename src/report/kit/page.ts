import { type Content, Html, html } from "./html.js";
import { STYLES } from "./styles.js";

/** The page may load nothing and run nothing, even if markup ever got past the escaping. */
const CONTENT_POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'";

export interface Page {
  title: string;
  subtitle: Content;
  body: Content;
  footer?: Content;
  /** Style rules that only this kind of page needs. Never outside text. */
  styles?: string;
}

/** A whole, self-contained HTML document. */
export function renderPage({ title, subtitle, body, footer, styles = "" }: Page): string {
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${CONTENT_POLICY}">
<title>${title} · Assay</title>
<style>${new Html(STYLES + styles)}</style>
</head>
<body>
<header><p class="brand">ASSAY</p><h1>${title}</h1><p class="soft">${subtitle}</p></header>
<main>${body}</main>
${footer && html`<footer>${footer}</footer>`}
</body>
</html>
`.markup;
}
