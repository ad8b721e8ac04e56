import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { marked } from "marked";
import { expect, test } from "vitest";
import { packagePath } from "../src/package/paths.js";

const inDocs = readdirSync(packagePath("docs"), { recursive: true }).map((name) => `docs/${name}`);
const PAGES = ["README.md", "CONTRIBUTING.md", "SECURITY.md", ...inDocs].filter((name) =>
  name.endsWith(".md"),
);

function tokensOf(page, ...types) {
  const found = [];
  marked.walkTokens(marked.lexer(readFileSync(packagePath(page), "utf8")), (token) => {
    if (types.includes(token.type)) found.push(token);
  });
  return found;
}

/** As GitHub makes them. */
const anchorsOf = (page) =>
  tokensOf(page, "heading").map(({ text }) =>
    text
      .toLowerCase()
      .replace(/[^\p{L}\d _-]/gu, "")
      .replaceAll(" ", "-"),
  );

test("every link in the manual leads to a file, and to a heading in it", () => {
  const links = PAGES.flatMap((page) =>
    tokensOf(page, "link", "image").map(({ href }) => ({ page, href })),
  ).filter(({ href }) => !/^\w+:/.test(href));
  const broken = links.filter(({ page, href }) => {
    const [path, anchor] = href.split("#");
    const target = path === "" ? page : join(dirname(page), path);
    return !existsSync(packagePath(target)) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(links.length).toBeGreaterThan(100);
  expect(broken).toEqual([]);
});
