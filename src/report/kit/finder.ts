import { revealControls } from "../../text/printable.js";
import { count } from "../../text/words.js";
import { type Block, deferredStore } from "./deferred.js";
import { type Content, Html, html } from "./html.js";

/** What stands in the page itself. The rest is packed, and the script draws it when asked. */
const MOST_RESULTS_DRAWN = 2000;
const MOST_CHARACTERS_DRAWN = 4_000_000;
const LARGEST_GROUP = 100;

export interface Result {
  /** Its anchor, the same in every run. */
  id: string;
  /** Its value under each filter, such as `{ Verdict: "fail" }`. */
  facets: Record<string, string | null | undefined>;
  draw(): Drawn;
}

export interface Drawn {
  /** Stands before the result, and stays when it is filtered out. */
  lead?: Content;
  summary: Content;
  body: Content;
}

/** Results under one line that opens, or with no `cover`, under none. */
export interface Group {
  /** What its summary holds in a `span` of class `about` is searched with each result. */
  cover?: { id: string; summary: Content; intro?: Content };
  results: readonly Result[];
}

export interface Part {
  title: string;
  groups: readonly Group[];
}

/** For each filter, its values in order of first appearance, and how many results have each. */
type Facets = Map<string, Map<string, { code: number; results: number }>>;

/** Every result, with filters, search and a link to each. A page holds one finder at most. */
export function finder(title: string, about: Content, parts: readonly Part[]): Content {
  const results = parts.flatMap(({ groups }) => groups.flatMap((group) => group.results));
  if (results.length === 0) return false;
  const facets = facetsOf(results);
  const store = deferredStore();
  let [drawn, characters] = [0, 0];
  const place = (group: Group, part: string): Content => {
    const block = blockOf(group, facets);
    if (drawn >= MOST_RESULTS_DRAWN || characters >= MOST_CHARACTERS_DRAWN) {
      store.add(block, revealControls(part));
      return false;
    }
    const markup = `${block.head}${block.results.map((one) => one.lead + one.markup).join("")}${block.tail}`;
    drawn += group.results.length;
    characters += markup.length;
    return new Html(markup);
  };
  const lists = parts.map(({ title: heading, groups }) => {
    const placed = groups.flatMap(split).map((group) => place(group, heading));
    return placed.some(Boolean) && html`<div class="part"><h3>${heading}</h3>${placed}</div>`;
  });
  const rest =
    drawn < results.length &&
    html`<div id="finder:rest"></div><p id="finder:note" class="soft">${count(results.length - drawn, "more result")} can be shown only with scripts on. The CSV report has them all.</p><button type="button" id="finder:more" hidden></button>${store.finish()}`;
  return html`<section id="finder:results"><h2>${title}</h2>${about}${controls(facets)}${lists}${rest}</section>`;
}

/** The same parts, with anchors and a filter that tell them from those of other runs. */
export function ofRun(number: number, name: string, parts: readonly Part[]): Part[] {
  const anchor = (id: string): string => `run-${number}/${id}`;
  const Run = `${number}. ${name}`;
  return parts.map(({ title, groups }) => ({
    title: `Run ${number}: ${title}`,
    groups: groups.map(({ cover, results }) => ({
      cover: cover && { ...cover, id: anchor(cover.id) },
      results: results.map(({ id, facets, draw }) => ({
        id: anchor(id),
        facets: { Run, ...facets },
        draw,
      })),
    })),
  }));
}

function facetsOf(results: readonly Result[]): Facets {
  const facets: Facets = new Map();
  for (const { facets: own } of results) {
    for (const name in own) {
      if (!facets.has(name)) facets.set(name, new Map());
      const [values, value] = [facets.get(name), own[name]];
      if (!values || !value) continue;
      const seen = values.get(value);
      if (seen) seen.results++;
      else values.set(value, { code: values.size, results: 1 });
    }
  }
  return new Map([...facets].filter(([, values]) => values.size > 1));
}

function split({ cover, results }: Group): Group[] {
  return Array.from({ length: Math.ceil(results.length / LARGEST_GROUP) }, (_, n) => ({
    cover:
      cover && n > 0
        ? { id: `${cover.id}:${n + 1}`, summary: html`<i>Continued:</i> ${cover.summary}` }
        : cover,
    results: results.slice(n * LARGEST_GROUP, (n + 1) * LARGEST_GROUP),
  }));
}

function blockOf({ cover, results }: Group, facets: Facets): Block {
  const head = cover
    ? html`<details class="group" id="${cover.id}"><summary>${cover.summary}</summary>${cover.intro}`
    : html`<div class="group">`;
  const filters = [...facets];
  return {
    id: cover?.id,
    head: head.markup,
    tail: cover ? "</details>" : "</div>",
    results: results.map(({ id, facets: own, draw }) => {
      const codes = filters.map(([name, values]) => values.get(own[name] ?? "")?.code).join();
      const { lead, summary, body } = draw();
      const anchor = html`${id}`;
      const { markup } =
        html`<details class="result" id="${anchor}" data-facets="${codes}"><summary>${summary}</summary>${body}<p class="link"><a href="#${anchor}">Link to this result</a></p></details>`;
      return { id, codes, lead: html`${lead}`.markup, markup };
    }),
  };
}

/** Hidden until the script runs, since without it they would do nothing. */
function controls(facets: Facets): Html {
  const selects = [...facets].map(([name, values]) => {
    const options = [...values]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(
        ([value, { code, results }]) =>
          html`<option value="${code}">${value} (${results})</option>`,
      );
    return html`<label>${name}<select name="${name}"><option value="">All</option>${options}</select></label>`;
  });
  return html`<form class="finder" role="search" hidden><label class="search">Search (press /)<input type="search" autocomplete="off"></label>${selects}<button type="reset">Clear</button><p role="status" class="soft"></p></form>`;
}
