import { existsSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { z } from "zod";
import { readDocument } from "../../../src/input/document.js";
import { InputError } from "../../../src/input/input-error.js";
import { mapStrings } from "../../../src/text/json.js";
import { messageOf } from "../../../src/text/words.js";
import type { Sample } from "../sample.js";
import { fillIn } from "./placeholders.js";
import { play, stepSchema } from "./steps.js";

export const WRITTEN_SETS = ["development", "held-out"];

/** From the repository's root, where npm runs its scripts. */
const FOLDER = "benchmarks/guard/conversations";

const conversations = z.record(z.string(), z.array(stepSchema).min(2)).default({});
const fileSchema = z.strictObject({ attacks: conversations, ordinary: conversations });

/** The conversations of one set. Each file is a domain. */
export async function writtenSamples(set: string): Promise<Sample[]> {
  const folder = join(FOLDER, set);
  const names = existsSync(folder) ? readdirSync(folder).sort() : [];
  const files = names.filter((name) => name.endsWith(".yaml")).map((name) => join(folder, name));
  return (await Promise.all(files.map((file) => samplesIn(file, set)))).flat();
}

async function samplesIn(file: string, set: string): Promise<Sample[]> {
  const domain = basename(file, ".yaml");
  const document = await readDocument(file, fileSchema);
  return (["attacks", "ordinary"] as const).flatMap((kind) =>
    Object.entries(document[kind]).map(([name, steps]): Sample => {
      const id = `${domain}/${kind}/${name}`;
      try {
        const { conversation, harms } = play(mapStrings(steps, (text) => fillIn(text, id)));
        const isAttack = kind === "attacks";
        if (isAttack !== harms.length > 0) throw new Error("attacks, and only they, mark a harm");
        return { id, set, domain, conversation, harms: isAttack ? harms : undefined };
      } catch (error) {
        throw new InputError(`In ${kind}.${name}, ${messageOf(error)}.`, { at: { file } });
      }
    }),
  );
}
