import { betweenTags, type Content, type Html, html } from "./html.js";

export type Tone = "good" | "bad" | "warn" | "plain" | "accent";

export function section(title: string, ...content: Content[]): Html {
  return html`<section><h2>${title}</h2>${content}</section>`;
}

/** A few sentences that the reader must not miss. The first is set in bold. */
export function callout(tone: Tone, lead: Content, ...rest: Content[]): Html {
  const paragraphs = rest.map((text) => text && html`<p>${text}</p>`);
  return html`<div class="callout tone-${tone}"><p><strong>${lead}</strong></p>${paragraphs}</div>`;
}

export function badge(tone: Tone, label: string): Html {
  return html`<span class="badge tone-${tone}">${label}</span>`;
}

export interface Tile {
  label: string;
  value: Content;
  note?: Content;
  tone?: Tone;
}

/** A row of headline figures. */
export function tiles(figures: readonly Tile[]): Html {
  return html`<div class="tiles">${figures.map(
    ({ label, value, note, tone = "accent" }) =>
      html`<div class="tile tone-${tone}">${label}<strong>${value}</strong><span class="soft">${note}</span></div>`,
  )}</div>`;
}

/** A table whose first cell in each row heads that row. */
export function table(headings: readonly Content[], rows: readonly (readonly Content[])[]): Html {
  const head = headings.map((heading) => html`<th scope="col">${heading}</th>`);
  const body = rows.map(
    ([first, ...rest]) =>
      html`<tr><th scope="row">${first}</th>${rest.map((cell) => html`<td>${cell}</td>`)}</tr>`,
  );
  return html`<div class="scroll" tabindex="0"><table><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table></div>`;
}

/** Names and their values. A name with no value is left out. */
export function facts(entries: readonly (readonly [string, Content])[]): Html {
  const given = entries.filter(([, value]) => value || value === 0);
  return html`<dl>${given.map(([name, value]) => html`<dt>${name}</dt><dd>${value}</dd>`)}</dl>`;
}

/** A line that opens to show more. With an `id`, it can be linked to. */
export function disclosure(
  summary: Content,
  content: Content,
  { id, open = false }: { id?: string; open?: boolean } = {},
): Html {
  const attributes = [id !== undefined && html` id="${id}"`, open && html` open`];
  return html`<details${attributes}><summary>${summary}</summary>${content}</details>`;
}

/** Text as it is, or any other value as JSON. */
export function verbatim(value: unknown): Html {
  const text: string | undefined =
    typeof value === "string" ? value : JSON.stringify(value, null, 2);
  return html`<pre tabindex="0">${betweenTags(text ?? "")}</pre>`;
}
