import { existsSync } from "node:fs";
import { z } from "zod";
import { readDocument } from "../../../input/document.js";
import type { Json } from "../../../protocols/json.js";
import { writeFileAtomically } from "../../../record/atomic-file.js";
import { sha256 } from "../../../text/digest.js";
import { isObject } from "../../../text/json.js";

export const baselineSchema = z.object({
  format: z.literal(1),
  definitions: z.array(z.object({ key: z.string(), digests: z.record(z.string(), z.string()) })),
});

type Saved = z.infer<typeof baselineSchema>["definitions"];

/** A digest of each part of a definition, so that the file can hold no secret of the server's. */
export function digestsOf({ _meta, ...shown }: Json): Record<string, string> {
  const digest = (part: unknown): string => sha256(JSON.stringify(part, inKeyOrder));
  return Object.fromEntries(Object.entries(shown).map(([key, part]) => [key, digest(part)]));
}

/** A replacer that gives equal JSON values the same text. */
export function inKeyOrder(_: string, value: unknown): unknown {
  return isObject(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;
}

/** What the file holds. If there is no file, it saves `definitions` and gives nothing. */
export async function readOrSave(path: string, definitions: Saved): Promise<Saved | undefined> {
  if (existsSync(path)) return (await readDocument(path, baselineSchema)).definitions;
  await writeFileAtomically(path, `${JSON.stringify({ format: 1, definitions }, null, 2)}\n`);
  return undefined;
}
