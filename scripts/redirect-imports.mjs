// Points the built modules' imports of bundled packages at their bundles.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { posix, sep } from "node:path";
import { init, parse } from "es-module-lexer";

function builtModules() {
  return readdirSync("dist", { recursive: true })
    .map((name) => `dist/${name.replaceAll(sep, "/")}`)
    .filter((file) => /\.m?js$/.test(file) && !file.startsWith("dist/vendor/"));
}

/** `bundles` maps a package's name to its file. A lexer spares the programs that are in strings. */
export async function redirectImports(bundles) {
  await init;
  for (const file of builtModules()) {
    const text = readFileSync(file, "utf8");
    const imports = parse(text)[0].filter(({ n: name }) => bundles.has(name));
    const redirected = imports.reduceRight((code, { n: name, s: start, e: end }) => {
      const path = posix.relative(posix.dirname(file), bundles.get(name));
      return code.slice(0, start) + code.slice(start, end).replace(name, path) + code.slice(end);
    }, text);
    if (redirected !== text) writeFileSync(file, redirected);
  }
}
