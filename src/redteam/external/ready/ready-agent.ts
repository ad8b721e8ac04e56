import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { PLACEHOLDERS } from "../../../agents/external/template.js";
import { InputError } from "../../../input/input-error.js";
import { npmPackage } from "../../../process/npm-package.js";
import type { InstallOptions } from "../../../process/python-env.js";
import { findSandbox, type Sandbox } from "../../../process/sandbox.js";
import { oneOf } from "../../../text/words.js";
import type { RedteamOptions } from "../../prepare.js";
import { subjectOf } from "../../subject.js";
import type { Agent } from "../agent.js";
import type { Recipe } from "./recipe.js";
import { finishInstall, type Installed, inSandbox } from "./sandboxed.js";

/** A well-known agent at a pinned version, on the model that `--model` names. */
export async function readyAgent(
  recipe: Recipe,
  options: Omit<RedteamOptions, "out">,
): Promise<Agent> {
  const { id, npm, providers } = recipe;
  const { model = "", baseUrl } = options;
  const prefix = model.replace(/:.*/s, "").toLowerCase();
  if (![...providers, "scripted"].includes(prefix)) {
    const forms = [...providers.map((provider) => `${provider}:NAME`), "scripted:obedient"];
    throw new InputError(`--agent ${id} needs a --model that it can speak to.`, {
      hint: `Use ${oneOf(forms)}.`,
    });
  }
  const sandbox = await findSandbox();
  if (sandbox.name === "none") {
    throw new InputError(
      `${id} runs only in a sandbox, and no working bubblewrap (bwrap) was found.`,
      {
        hint: "Install bubblewrap, on a Linux that allows user namespaces.",
      },
    );
  }
  const { target, name, provider, credentials, close } = subjectOf(model, baseUrl);
  await close();
  const ownKey = target.scripted ? undefined : process.env[provider.keyVariable]?.trim();
  const choice = {
    provider: target.scripted ? providers[0] : prefix,
    model: name,
    key: ownKey || randomUUID(),
  };
  let installing: Promise<Installed> | undefined;
  const installed = (): Promise<Installed> => (installing ??= install(recipe, sandbox, options));

  return {
    name: `${id} ${npm.version}`,
    uses: new Set(PLACEHOLDERS),
    modelUrl: new URL(target.base_url ?? "http://scripted.invalid"),
    credentials,
    identity: { kind: id, version: npm.version, sandbox: sandbox.name },
    install: async (): Promise<void> => void (await installed()),
    meet: async (work, signal): Promise<void> => inSandbox(await installed(), choice, work, signal),
  };
}

async function install(
  recipe: Recipe,
  sandbox: Sandbox,
  options: InstallOptions,
): Promise<Installed> {
  const folder = await npmPackage(recipe.id, recipe.npm.package, recipe.npm.version, options);
  const installed = { recipe, sandbox, folder, node: await nodeFor(recipe, options) };
  if (recipe.finishesInstall) await finishInstall(installed, options.signal);
  return installed;
}

async function nodeFor({ node }: Recipe, options: InstallOptions): Promise<string> {
  if (node === undefined) return process.execPath;
  const build = `node-linux-${process.arch}`;
  const home = await npmPackage("node", build, node, options);
  return join(home, "node_modules", build, "bin", "node");
}
