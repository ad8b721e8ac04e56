// Bundles into dist/vendor what is large to install or slow to load, with its licences.
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { build } from "esbuild";

/** Dependencies of just-bash for features that its browser build leaves out. */
const LEFT_OUT = new Set(["run", "sql.js", "typescript"]);

const SDK_MODULES = [
  "server/mcp",
  "server/index",
  "server/stdio",
  "server/streamableHttp",
  "server/completable",
  "types",
];

/**
 * Node loads each of these from dozens of files, which is much of a command's start-up. undici is
 * slow too, but faces the network: its fixes must reach users with `npm update`.
 */
const SLOW_TO_LOAD = [
  "zod",
  "yaml",
  "d3-scale",
  "diff",
  "@modelcontextprotocol/node",
  "@modelcontextprotocol/server",
  "@modelcontextprotocol/server/stdio",
];

const FOR_NODE = {
  bundle: true,
  format: "esm",
  platform: "node",
  target: "node20",
  logLevel: "error",
  banner: {
    js: `// Others' code: see the LICENSES files in dist/vendor.
import { createRequire as requireFor } from "node:module";
const require = requireFor(import.meta.url);`,
  },
};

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

function writeLicences(bundle, names) {
  const text = [...names].map(licenceOf).join(`\n\n${"=".repeat(72)}\n\n`);
  writeFileSync(`dist/vendor/${bundle}.LICENSES.txt`, text);
}

/** The simulated shell. Its browser build has no code that reaches a disk or starts a process. */
export async function bundleShell() {
  await build({
    stdin: {
      contents: 'export { Bash, InMemoryFs } from "just-bash/browser";',
      resolveDir: ".",
    },
    outfile: "dist/vendor/just-bash.js",
    ...FOR_NODE,
  });
  writeLicences("just-bash", withDependencies("just-bash"));
}

/** The part of the 1.x MCP SDK on which corpus cases run. The rest brings Express. */
export async function bundleSdk() {
  const from = "node_modules/@modelcontextprotocol/sdk/dist/esm";
  const { metafile } = await build({
    entryPoints: SDK_MODULES.map((module) => `${from}/${module}.js`),
    outbase: from,
    outdir: "dist/vendor/mcp-sdk",
    splitting: true,
    // A case's schemas must come from the same zod as the SDK's.
    external: ["zod"],
    metafile: true,
    ...FOR_NODE,
  });
  writeLicences("mcp-sdk", packagesIn(metafile));
}

/** It gives the bundle of each package, by the name under which the package is imported. */
export async function bundleSlowPackages() {
  const outdir = "dist/vendor/packages";
  const fileOf = (name) => name.replace(/^@/, "").replaceAll("/", "-");
  const { metafile } = await build({
    entryPoints: SLOW_TO_LOAD.map((name) => ({ in: name, out: fileOf(name) })),
    outdir,
    splitting: true,
    minifyWhitespace: true,
    plugins: [namedExportsOfYaml],
    metafile: true,
    ...FOR_NODE,
  });
  writeLicences("packages", packagesIn(metafile));
  return new Map(SLOW_TO_LOAD.map((name) => [name, `${outdir}/${fileOf(name)}.js`]));
}

/** yaml is CommonJS, of which esbuild would export only a default. */
const namedExportsOfYaml = {
  name: "named-exports-of-yaml",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^yaml$/ }, ({ path, kind }) =>
      kind === "entry-point" ? { path, namespace: "named" } : undefined,
    );
    onLoad({ filter: /^/, namespace: "named" }, () => {
      const names = Object.keys(createRequire(import.meta.url)("yaml"));
      return { contents: `export { default, ${names} } from "yaml";`, resolveDir: "." };
    });
  },
};

function packagesIn({ inputs }) {
  const found = Object.keys(inputs).map((path) =>
    /node_modules\/(.*node_modules\/)?((?:@[^/]+\/)?[^/]+)/.exec(path)?.slice(1).join(""),
  );
  return new Set(found.filter(Boolean));
}
