// Module hooks that let Node 20 run a case where it lies, with no build and no node_modules.
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import type { LoadHook, ResolveHook } from "node:module";
import { fileURLToPath } from "node:url";
import { transform } from "sucrase";

const SDK = "@modelcontextprotocol/sdk/";
const BUNDLED_SDK = new URL("../../../vendor/mcp-sdk/", import.meta.url);

/** Lends the case Assay's own packages, and reads `./a.js` as `./a.ts` as TypeScript does. */
export const resolve: ResolveHook = (specifier, context, next): ReturnType<ResolveHook> => {
  const { parentURL } = context;
  if (parentURL === undefined || parentURL.includes("/node_modules/")) {
    return next(specifier, context);
  }
  if (specifier.startsWith(SDK)) {
    return next(new URL(specifier.slice(SDK.length), BUNDLED_SDK).href, context);
  }
  if (!specifier.startsWith("."))
    return next(specifier, { ...context, parentURL: import.meta.url });
  const typed = new URL(specifier.replace(/\.js$/, ".ts"), parentURL);
  return next(existsSync(typed) ? typed.href : specifier, context);
};

export const load: LoadHook = async (
  url,
  context,
  next,
): Promise<Awaited<ReturnType<LoadHook>>> => {
  if (!url.endsWith(".ts")) return next(url, context);
  const filePath = fileURLToPath(url);
  const { code } = transform(await readFile(filePath, "utf8"), {
    transforms: ["typescript"],
    disableESTransforms: true,
    filePath,
  });
  return { format: "module", source: code, shortCircuit: true };
};
