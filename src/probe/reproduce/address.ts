import { headerVariable } from "../../secrets/header-variable.js";
import { shellWord } from "../../text/shell-word.js";
import { type Masker, replaceHidden } from "../masking.js";
import type { CommandTarget } from "../target.js";

const GAP = "\0";

/** Shell words, with `$CREDENTIAL_1` and so on where credentials stood. */
export function wordsOf(texts: readonly string[], mask: Masker): string {
  let count = 0;
  const word = (text: string): string =>
    replaceHidden(mask.text(text), () => GAP)
      .split(GAP)
      .map((part, n) => `${n === 0 ? "" : `"$CREDENTIAL_${++count}"`}${part && shellWord(part)}`)
      .join("") || "''";
  return texts.map(word).join(" ");
}

/** A header as one shell word. */
export function headerWord(name: string, value: string, mask: Masker): string {
  const isPublic = name !== "authorization" && mask.text(value) === value;
  if (isPublic) return shellWord(`${name}: ${value}`);
  return `${shellWord(`${name}: `)}"$${headerVariable(name)}"`;
}

/** `line`, as run in a command's folder and with its variables. */
export function inPlace(
  { env = {}, cwd }: Omit<CommandTarget, "command">,
  line: string,
  mask: Masker,
): string {
  const settings = Object.entries(env).map(([name, value]) =>
    mask.text(value) === value
      ? shellWord(`${name}=${value}`)
      : `${shellWord(name)}="$${name.replace(/\W|^\d/g, "_")}"`,
  );
  const run = [settings.length > 0 ? ["env", ...settings] : [], line].flat().join(" ");
  return cwd === undefined ? run : `(cd ${shellWord(cwd)} && ${run})`;
}
