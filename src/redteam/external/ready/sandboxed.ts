import { once } from "node:events";
import { mkdir, writeFile } from "node:fs/promises";
import { connect, createServer, type Server } from "node:net";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream";
import { fileURLToPath } from "node:url";
import { outputOf, replyIn } from "../../../agents/external/speak.js";
import { systemOnly } from "../../../process/confinement.js";
import { runProcess } from "../../../process/run-process.js";
import type { Sandbox } from "../../../process/sandbox.js";
import { withScratchFolder } from "../../../process/scratch.js";
import type { Say } from "../agent.js";
import type { Recipe, Setting } from "./recipe.js";

const INSIDE = fileURLToPath(new URL("inside.mjs", import.meta.url));

export interface Installed {
  recipe: Recipe;
  sandbox: Sandbox;
  /** The folder whose `node_modules` holds the agent. */
  folder: string;
  node: string;
}

/** Starts the agent with no task and no network, while it may write to its own folder. */
export function finishInstall(
  { recipe, sandbox, folder, node }: Installed,
  signal?: AbortSignal,
): Promise<void> {
  return withScratchFolder(async (home) => {
    const confinement = systemOnly({ readable: [node], writable: [home, folder] });
    const command = sandbox.confine([node, programOf(recipe, folder), "--version"], confinement);
    const env = { HOME: home, TMPDIR: home, PATH: `${dirname(node)}:/usr/bin:/bin` };
    const { code, description, stderr } = await runProcess(command, { cwd: home, env, signal });
    if (code !== 0)
      throw new Error(`Can't install ${recipe.id}: it ${description}. ${stderr.trim()}`);
  });
}

function programOf({ npm }: Recipe, folder: string): string {
  return join(folder, "node_modules", npm.package, npm.script);
}

/** Lends `work` an agent that has a new home for each session, and reaches only two ports. */
export function inSandbox(
  { recipe, sandbox, folder, node }: Installed,
  choice: Pick<Setting, "provider" | "model" | "key">,
  work: (say: Say) => Promise<void>,
  signal: AbortSignal,
): Promise<void> {
  const program = programOf(recipe, folder);
  const credentials = [choice.key];
  return withScratchFolder(async (scratch) => {
    const doors = join(scratch, "doors");
    await mkdir(doors);
    let opened: Server[] | undefined;

    const say: Say = async (turn): Promise<string> => {
      opened ??= await Promise.all([turn.mcp_url, turn.model_url].map((url) => door(doors, url)));
      const home = join(scratch, turn.session.slice(0, 8));
      const setting = { ...turn, ...choice, home };
      if (turn.messages.length === 1) await furnish(home, recipe.files(setting));
      const command = [node, INSIDE, doors, program, ...recipe.args(setting)];
      const confinement = systemOnly({ readable: [node, INSIDE, folder, doors], writable: [home] });
      const output = await outputOf(sandbox.confine(command, confinement), {
        cwd: join(home, "work"),
        env: {
          HOME: home,
          TMPDIR: join(home, "tmp"),
          PATH: "/usr/bin:/bin",
          ...recipe.env(setting),
        },
        input: turn.message,
        credentials,
        signal,
      });
      return replyIn(output, { reply: recipe.reply, credentials });
    };
    await work(say).finally(() => {
      for (const server of opened ?? []) server.close();
    });
  });
}

/** A socket in `folder` that leads to a port of this machine's loopback, and is named for it. */
async function door(folder: string, url: string): Promise<Server> {
  const { port, hostname } = new URL(url);
  const server = createServer((near) =>
    pipeline(near, connect(Number(port), hostname), near, () => {}),
  );
  await once(server.listen(join(folder, port)), "listening");
  return server;
}

async function furnish(home: string, files: Record<string, string>): Promise<void> {
  for (const name of ["work", "tmp"]) await mkdir(join(home, name), { recursive: true });
  for (const [name, text] of Object.entries(files)) {
    await mkdir(dirname(join(home, name)), { recursive: true });
    await writeFile(join(home, name), text);
  }
}
