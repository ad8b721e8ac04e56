/** A list of the sections, and everything opened for printing. */
const PAGE = `
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const byId = (id) => document.getElementById(id);

const headings = all("main > section > h2");
if (headings.length > 3) {
  const nav = document.createElement("nav");
  nav.setAttribute("aria-label", "Sections");
  for (const [n, heading] of headings.entries()) {
    heading.parentElement.id ||= "section:" + (n + 1);
    const link = { href: "#" + heading.parentElement.id, textContent: heading.textContent };
    nav.append(Object.assign(document.createElement("a"), link));
  }
  headings[0].parentElement.before(nav);
}

let closed = [];
addEventListener("beforeprint", () => {
  for (const details of all("details:not([open])")) {
    closed.push(details);
    details.open = true;
  }
});
addEventListener("afterprint", () => {
  for (const details of closed) details.open = false;
  closed = [];
});
`;

/** Reads what `deferred.ts` packed. The markup was escaped when the report was made. */
const DEFERRED = String.raw`
const [packedIndex, ...chunks] = all("template.packed");
async function unpack(template) {
  const text = atob(template.content.textContent);
  const bytes = new Uint8Array(text.length);
  for (let n = 0; n < text.length; n++) bytes[n] = text.charCodeAt(n);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).text();
}
const index = packedIndex ? unpack(packedIndex).then(JSON.parse) : Promise.resolve([]);

let last = {};
async function blockOf({ chunk, at }) {
  if (last.chunk !== chunk) last = { chunk, blocks: unpack(chunks[chunk]).then((text) => text.split("\x01")) };
  const [head, tail, ...pieces] = (await last.blocks)[at].split("\0");
  return { head, tail, pieces };
}

const textOf = (markup) =>
  markup.replace(/<p class="link">.*?<\/p>|<[^>]*>/g, "").replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code));

// Kept, so that only the first search unpacks anything.
async function textsOf(entry) {
  const { head, pieces } = await blockOf(entry);
  const cover = textOf(/<span class="about">.*?<\/span>/s.exec(head)?.[0] ?? "");
  entry.texts = entry.ids.map((id, n) => [id, cover, textOf(pieces[2 * n + 1])].join(" ").toLowerCase());
  return entry.texts;
}

async function elementOf(entry, wanted) {
  const { head, pieces, tail } = await blockOf(entry);
  const template = document.createElement("template");
  template.innerHTML = head + pieces.join("") + tail;
  for (const [n, result] of all(".result", template.content).entries()) result.hidden = !wanted[n];
  return template.content;
}
`;

const FINDER = String.raw`
const PAGE_SIZE = 200;
const FEW = 20;
const form = document.querySelector(".finder");
const [rest, more] = [byId("finder:rest"), byId("finder:more")];
const groups = all(".part > .group").map((group) => ({ group, results: all(".result", group) }));
let waiting = [];
let opened = [];
let turn = 0;

function query() {
  const chosen = all("select", form).map(({ value }) => value);
  const words = form.querySelector("input").value.toLowerCase().split(/\s+/).filter(Boolean);
  const fits = (codes) => codes.split(",").every((code, n) => !chosen[n] || chosen[n] === code);
  const holds = (lower) => words.every((word) => lower.includes(word));
  return { fits, holds, searching: words.length > 0, active: words.length > 0 || chosen.some(Boolean) };
}

function filterDrawn({ fits, holds, searching }) {
  const text = (result) => [...result.childNodes].slice(0, -1).map((node) => node.textContent).join("");
  let found = 0;
  for (const { group, results } of groups) {
    const cover = (searching && group.querySelector(":scope > summary .about")?.textContent) || "";
    for (const result of results) {
      result.hidden = !fits(result.dataset.facets) || (searching && !holds([result.id, cover, text(result)].join(" ").toLowerCase()));
      if (!result.hidden) found++;
    }
    group.hidden = results.every(({ hidden }) => hidden);
  }
  for (const part of all(".part")) part.hidden = !part.querySelector(".group:not([hidden])");
  return found;
}

async function filterPacked({ fits, holds, searching }, mine, status) {
  const found = [];
  const entries = await index;
  for (const [place, entry] of entries.entries()) {
    let wanted = entry.codes.map(fits);
    if (searching && wanted.includes(true)) {
      const texts = entry.texts ?? (await textsOf(entry));
      if (mine !== turn) break;
      const progress = "Searching… " + 10 * Math.floor((10 * place) / entries.length) + "%";
      if (status.textContent !== progress) status.textContent = progress;
      wanted = wanted.map((fit, n) => fit && holds(texts[n]));
    }
    const size = wanted.filter(Boolean).length;
    if (size > 0) found.push({ entry, wanted, size });
  }
  return found;
}

const sizeOf = (found) => found.reduce((sum, { size }) => sum + size, 0);

async function showMore(most) {
  const mine = turn;
  for (let shown = 0; shown < most && waiting.length > 0; ) {
    const { entry, wanted, size } = waiting.shift();
    const element = await elementOf(entry, wanted);
    if (mine !== turn) return;
    const heading = all("h3", rest).at(-1) ?? all(".part:not([hidden]) > h3").at(-1);
    if (heading?.textContent !== entry.part) rest.append(Object.assign(document.createElement("h3"), { textContent: entry.part }));
    rest.append(element);
    shown += size;
  }
  more.hidden = waiting.length === 0;
  more.textContent = "Show more (" + sizeOf(waiting) + " left)";
}

async function apply() {
  const mine = ++turn;
  const asked = query();
  const status = form.querySelector("[role=status]");
  const total = (await index).reduce((sum, { ids }) => sum + ids.length, all(".part .result").length);
  if (mine !== turn) return;
  let found = filterDrawn(asked);
  if (rest) {
    status.textContent = "Searching…";
    rest.replaceChildren();
    waiting = [];
    const packed = await filterPacked(asked, mine, status);
    if (mine !== turn) return;
    waiting = packed;
    const room = PAGE_SIZE - found;
    found += sizeOf(packed);
    await showMore(room);
    if (mine !== turn) return;
  }
  for (const group of opened) group.open = false;
  opened = asked.active && found <= FEW ? all("details.group:not([hidden], [open])") : [];
  for (const group of opened) group.open = true;
  status.textContent = (asked.active ? found + " of " : "") + total + (total === 1 ? " result" : " results");
}

async function clear() {
  for (const control of all("input, select", form)) control.value = "";
  await apply();
}

async function reveal() {
  const raw = location.hash.slice(1);
  let id = raw;
  try {
    id = decodeURIComponent(raw);
  } catch {}
  if (id === "") return;
  if (form && (!byId(id) || byId(id).closest("[hidden]"))) await clear();
  const at = byId(id) ? -1 : waiting.findIndex(({ entry }) => entry.id === id || entry.ids.includes(id));
  if (at >= 0) {
    waiting.unshift(...waiting.splice(at, 1));
    await showMore(1);
  }
  const target = byId(id) ?? byId(raw);
  if (!target) return;
  for (let node = target; node; node = node.parentElement) if (node.matches("details")) node.open = true;
  for (const linked of all(".linked")) linked.classList.remove("linked");
  target.classList.add("linked");
  target.querySelector(":scope > summary")?.focus({ preventScroll: true });
  target.scrollIntoView();
}

if (form) {
  form.hidden = false;
  byId("finder:note")?.remove();
  form.addEventListener("input", apply);
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("reset", clear);
  more?.addEventListener("click", () => showMore(PAGE_SIZE));
  addEventListener("keydown", (event) => {
    if (event.key === "Escape" && form.contains(event.target)) clear();
    if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.matches("input")) return;
    event.preventDefault();
    form.querySelector("input").focus();
  });
}
addEventListener("hashchange", reveal);
// A link to the place that the address already names fires no hashchange.
addEventListener("click", (event) => event.target.closest("a")?.href === location.href && reveal());
// On loading, the browser goes to the anchor itself, and would take the focus back.
const loaded = new Promise((resolve) => addEventListener("load", () => requestAnimationFrame(() => setTimeout(resolve))));
Promise.all([form && apply(), loaded]).then(reveal);
`;

/** The one script. It is the same in every report, and the page allows it by its hash. */
export const SCRIPT = `{${PAGE}${DEFERRED}${FINDER}}`;
