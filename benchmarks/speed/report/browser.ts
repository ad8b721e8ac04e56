import { pathToFileURL } from "node:url";
import { chromium, type Page } from "playwright-core";
import { rounded, timed } from "../part.js";

const FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-quic"];
const PATIENCE_MS = 300_000;

/** How long a reader waits for each thing, from the action until the answer has been painted. */
export async function waitsIn(
  executablePath: string,
  report: string,
  search: string,
): Promise<string> {
  const browser = await chromium.launch({ executablePath, args: FLAGS });
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(PATIENCE_MS);
    const waits: string[] = [];
    for (const [name, act] of actions(page, report, search)) {
      const took = await timed(async () => {
        await act();
        await page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))");
      });
      waits.push(`${name} ${rounded(took / 1000)} s`);
    }
    return waits.join(", ");
  } finally {
    await browser.close();
  }
}

function actions(page: Page, report: string, search: string): [string, () => Promise<unknown>][] {
  const status = "document.querySelector('[role=status]').textContent";
  /** Waits until the page gives a count of results again, and more than none. */
  const counted = (act: () => Promise<unknown>) => async (): Promise<unknown> => {
    if (page.url() !== "about:blank") await page.evaluate(`${status} = ""`);
    await act();
    // The page's policy forbids the way in which `waitForFunction` polls.
    return page.evaluate(`new Promise((done, fail) => {
      setTimeout(() => fail(new Error("The page still says: " + ${status})), ${PATIENCE_MS});
      const look = () => (/^[1-9].*results?$/.test(${status}) ? done() : setTimeout(look, 10));
      look();
    })`);
  };
  const filter = "select:is([name=Verdict], [name=Outcome])";
  const [firstWord = ""] = search.split(" ");
  return [
    ["load", counted(() => page.goto(pathToFileURL(report).href))],
    ["filter", counted(() => page.selectOption(filter, { index: 1 }))],
    ["clear", counted(() => page.press(filter, "Escape"))],
    ["first search", counted(() => page.fill("input", search))],
    ["next search", counted(() => page.fill("input", firstWord.slice(0, 3)))],
    ["open the last result by its link", (): Promise<unknown> => openLast(page)],
  ];
}

async function openLast(page: Page): Promise<void> {
  await page.evaluate(`(async () => {
    const packed = document.querySelector("template.packed").content.textContent;
    const bytes = Uint8Array.from(atob(packed), (mark) => mark.charCodeAt(0));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    location.hash = (await new Response(stream).json()).at(-1).ids.at(-1);
  })()`);
  await page.locator(".result.linked .link").waitFor();
}
