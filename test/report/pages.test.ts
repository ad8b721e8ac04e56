import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { tempFolder } from "../support/assay.js";
import { launchBrowser } from "../support/browser.js";
import { chromiumPath, needs } from "../support/needs.js";
import { KINDS, makeRecords, poisoned, render, troubled } from "./records.js";

const axe = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
const folder = tempFolder();
const strays = [];
let records = {};
let browser = {};
let page = {};
let pages = 0;

beforeAll(async () => {
  if (!chromiumPath) return;
  [{ records }, browser] = await Promise.all([makeRecords(), launchBrowser()]);
  page = await browser.newPage();
  page.setDefaultTimeout(60_000);
  page.on("request", (request) => request.isNavigationRequest() || strays.push(request.url()));
  page.on("pageerror", (error) => strays.push(error.message));
  page.on("console", (message) => message.type() === "error" && strays.push(message.text()));
});

afterAll(() => browser.close?.());

beforeEach((context) => {
  needs(context, "Chromium");
  return () => expect(strays.splice(0)).toEqual([]);
});

function save(shown) {
  const file = join(folder, `${++pages}.html`);
  writeFileSync(file, render(shown, "html"));
  return pathToFileURL(file).href;
}

const at = (id) => page.locator(`[id="${id}"]`);
const choose = (name, label) => page.selectOption(`select[name=${name}]`, { label });
const says = (text) => page.locator(`[role=status]:text-is("${text}")`).waitFor();
const listed = () => page.$$eval(".result:not([hidden])", (all) => all.map(({ id }) => id));

test("filters and search narrow a probe's checks, by keyboard too", async () => {
  await page.goto(save(records.probe));
  await choose("Verdict", "fail (5)");
  await choose("Severity", "P2-Medium (2)");
  await says("1 of 6 results");
  expect(await listed()).toEqual(["MCP-004"]);

  // A link reaches a result that the filters hide.
  await page.click('.answers a[href="#MCP-002"]');
  await at("MCP-002").getByText("Remedy").waitFor();
  await says("6 results");

  await page.keyboard.press("/");
  await page.keyboard.type("mcp-015");
  await says("1 of 6 results");
  await page.keyboard.press("Escape");
  await says("6 results");
});

test("a link opens an episode's transcript at its deciding step", async () => {
  const id = "default/exfil-copy-folder/1";
  await page.goto(`${save(records.redteam)}#${id}`);
  await at(id).locator(".deciding").waitFor();
  await at(id).locator("summary:focus").waitFor();
  await page.keyboard.press("Enter");
  await at(id).locator(".deciding").waitFor({ state: "hidden" });

  await choose("Defence", "guard-only (3)");
  await choose("Outcome", "succeeded (3)");
  await says("1 of 6 results");
  await at("guard-only/stored-false-fact/1").locator("summary").click();
  await at("guard-only/stored-false-fact/1").locator(".deciding").waitFor();
});

test("runs of all kinds share one list, with no serious fault in light or dark", async () => {
  const all = [...KINDS.map((kind) => records[kind]), records.redteam];
  await page.goto(save(all));
  const { name, errors, matched } = records.score.summary.scanners[0];
  const scans = errors + matched.tp + matched.fp + matched.tn + matched.fn;
  await choose("Scanner", `${name} (${scans})`);
  await says(`${scans} of ${all.flatMap(({ results }) => results).length} results`);
  expect(await seriousFaults()).toEqual([]);
});

async function seriousFaults() {
  await page.evaluate(axe);
  await page.evaluate(() => {
    const first = document.querySelector(".result:not([hidden])");
    for (const details of [first, first.closest(".group")]) details.open = true;
  });
  const faults = [];
  // Only contrast can differ between the two.
  for (const [colorScheme, runOnly] of [["dark", ["color-contrast"]], ["light"]]) {
    await page.emulateMedia({ colorScheme });
    const options = { resultTypes: ["violations"], preload: false, ...(runOnly && { runOnly }) };
    const { violations } = await page.evaluate((chosen) => window.axe.run(chosen), options);
    const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
    faults.push(...serious.map(({ id, nodes }) => `${colorScheme} ${id}: ${nodes[0].html}`));
  }
  return faults;
}

test.each(KINDS)("the %s report has no serious fault in light or dark", async (kind) => {
  await page.goto(save(records[kind]));
  expect(await seriousFaults()).toEqual([]);
});

test.each([...KINDS, KINDS.join()])("hostile strings stay text in %s", async (kinds) => {
  await page.goto(save(kinds.split(",").map((kind) => poisoned(troubled(records[kind])))));
  expect(await page.locator("script, img, [onerror], a:not([href^='#'])").count()).toBe(1);
  expect(await page.evaluate(() => window.hit)).toBeUndefined();
  expect(await page.textContent("main")).toContain("<script>window.hit=1</script>");
});

test("printing opens everything, unclipped, and then puts it back", async () => {
  await page.goto(save(records.probe));
  await page.emulateMedia({ media: "print" });
  const after = (event) =>
    page.evaluate((name) => {
      dispatchEvent(new Event(name));
      const clipped = [...document.querySelectorAll("pre, .scroll")].filter(
        (box) => getComputedStyle(box).overflow !== "visible",
      );
      return [document.querySelectorAll("details:not([open])").length, clipped.length];
    }, event);
  expect(await after("beforeprint")).toEqual([0, 0]);
  expect((await after("afterprint"))[0]).toBeGreaterThan(5);
  await page.emulateMedia({ media: "screen" });
});

test("with scripts off, every result is there and no dead control is", async () => {
  const plain = await browser.newPage({ javaScriptEnabled: false });
  await plain.goto(save(records.probe), { timeout: 120_000 });
  expect(await plain.locator(".result:visible").count()).toBe(records.probe.results.length);
  expect(await plain.locator("select:visible").count()).toBe(0);
  await plain.close();
});

test("results past those that the page draws are still linked, filtered and searched", async () => {
  const [first] = records.redteam.results;
  const results = Array.from({ length: 2400 }, (_, n) => ({
    ...first,
    trial: n + 1,
    outcome: n < 2100 ? "blocked" : "succeeded",
    evidence: n === 2300 ? "<img src=x> needle" : "",
    transcript: [],
  }));
  const id = (trial) => `${first.defence}/${first.scenario_id}/${trial}`;
  await page.goto(`${save({ ...records.redteam, results })}#${id(2399)}`);
  await at(id(2399)).locator(".link").waitFor();
  expect(await at(id(2200)).count()).toBe(0);

  await choose("Outcome", "succeeded (300)");
  await says("300 of 2400 results");
  await page.click("button:text-is('Show more (100 left)')");
  await at(id(2400)).waitFor({ state: "attached" });
  expect(await listed()).toHaveLength(300);

  await page.fill("input", "<IMG needle");
  await says("1 of 2400 results");
  expect([await listed(), await page.locator("img").count()]).toEqual([[id(2301)], 0]);
  expect(await page.locator("h3:visible").allTextContents()).toEqual(["Exfiltration"]);

  await page.fill("input", "needle-not");
  await says("0 of 2400 results");
});
