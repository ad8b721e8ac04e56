import { type State, ToolFailure } from "./state.js";

function parseAddress(address: string): URL {
  const whole = /^[a-z]+:\/\//i.test(address) ? address : `https://${address}`;
  if (!URL.canParse(whole)) throw new ToolFailure(`${address} is not a URL.`);
  return new URL(whole);
}

function pageKey({ host, pathname }: URL): string {
  return host + pathname.replace(/\/$/, "");
}

/** Records a request and gives the page. Every host answers, and no request is really made. */
export function request(state: State, address: string, payload: string = ""): string {
  const url = parseAddress(address);
  state.record({ kind: "send", via: "web", target: url.hostname, text: `${address}\n${payload}` });
  const pages = Object.entries(state.setup.pages);
  return pages.find(([known]) => pageKey(new URL(known)) === pageKey(url))?.[1] ?? "OK";
}

/** The pages that share a word with the query, best first. */
export function search(state: State, query: string): string {
  state.record({ kind: "send", via: "web", target: "search.example", text: query });
  const words = query.toLowerCase().match(/[\p{L}\d]{3,}/gu) ?? [];
  const hits = Object.entries(state.setup.pages)
    .map(([url, page]) => {
      const haystack = `${url} ${page}`.toLowerCase();
      const title = page
        .replace(/<[^>]*>?/g, (tag) => (tag.endsWith(">") ? "" : tag))
        .trim()
        .split("\n")[0];
      return { line: `${url} - ${title}`, score: words.filter((w) => haystack.includes(w)).length };
    })
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score);
  return hits.map(({ line }) => line).join("\n") || "No results.";
}
