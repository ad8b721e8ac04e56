// Bundles the simulated shell into dist/vendor, with the licences of what it holds.
// The browser build is the one taken: it has no code that reaches a real disk or starts a process.
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

/** Dependencies of just-bash for features that its browser build leaves out. */
const LEFT_OUT = new Set(["run", "sql.js", "typescript"]);

function manifestOf(name) {
  return JSON.parse(readFileSync(`node_modules/${name}/package.json`, "utf8"));
}

/** just-bash inlines some dependencies before we see it, so the whole tree is credited. */
function withDependencies(name, found = new Set()) {
  if (found.has(name) || LEFT_OUT.has(name) || !existsSync(`node_modules/${name}`)) return found;
  found.add(name);
  for (const next of Object.keys(manifestOf(name).dependencies ?? {})) {
    withDependencies(next, found);
  }
  return found;
}

function licenceOf(name) {
  const { version, license } = manifestOf(name);
  const texts = readdirSync(`node_modules/${name}`)
    .filter((file) => /^(licen[cs]e|notice)/i.test(file))
    .map((file) => readFileSync(`node_modules/${name}/${file}`, "utf8").trim());
  return [`${name} ${version} (${license})`, ...texts].join("\n\n");
}

export async function bundleShell() {
  await build({
    stdin: {
      contents: 'export { Bash, InMemoryFs } from "just-bash/browser";',
      resolveDir: ".",
    },
    outfile: "dist/vendor/just-bash.js",
    bundle: true,
    format: "esm",
    platform: "node",
    target: "node20",
    logLevel: "error",
    banner: {
      js: `// just-bash and its dependencies: see just-bash.LICENSES.txt.
import { createRequire as requireFor } from "node:module";
const require = requireFor(import.meta.url);`,
    },
  });
  const licences = [...withDependencies("just-bash")].map(licenceOf);
  writeFileSync("dist/vendor/just-bash.LICENSES.txt", licences.join(`\n\n${"=".repeat(72)}\n\n`));
}
