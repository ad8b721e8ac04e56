import type { Node, ValueNode } from "@humanwhocodes/momoa";
import { structuredPatch } from "diff";
import { labelledValues } from "../secrets/labelled.js";
import { maskSecrets } from "../secrets/mask.js";
import { isSecretName, namedSecrets, randomTokens } from "../secrets/values.js";
import type { Change } from "./files.js";
import { endOf, isComment, keyOf, parseJson5, startOf } from "./json5-file.js";

const MASK = "[masked]";
const CONTEXT_LINES = 2;
/** A comment with more is masked whole, since each secret takes a pass over it. */
const FEW_SECRETS = 100;

/** A secret can have any name and form, so strings are masked under every key but these. */
const SHOWN = new Set(
  "$include deny allow alsoAllow profile mode security ask host bind".split(" "),
);
/** Sections whose keys the user names. */
const FREE_FORM = new Set(["env", "headers", "config"]);

/** A change as the lines of a unified diff, with secrets masked. */
export function maskedDiff({ path, before, after }: Change): string[] {
  const [from, to] = [masked(path, before), masked(path, after)];
  const { hunks } = structuredPatch(path, path, from, to, "", "", { context: CONTEXT_LINES });
  return [
    `--- ${path}`,
    `+++ ${path}`,
    ...hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
      `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`,
      ...lines,
    ]),
  ];
}

/** The text with its secrets masked, and every line still at its number. */
function masked(path: string, text: string): string {
  const { root, tokens } = parseJson5(path, text);
  const spans = [...hiddenValues(root, []), ...tokens.filter(isComment)];
  let shown = "";
  let reached = 0;
  for (const span of spans.sort((a, b) => startOf(a) - startOf(b))) {
    const source = text.slice(startOf(span), endOf(span));
    const hidden = span.type.endsWith("Comment") ? maskedComment(source) : `"${blanked(source)}"`;
    shown += text.slice(reached, startOf(span)) + hidden;
    reached = endOf(span);
  }
  const lines = (shown + text.slice(reached)).replace(/^\ufeff/, "").split(/\r\n?|\n/);
  return lines.map(maskSecrets).join("\n");
}

function hiddenValues(node: ValueNode, keys: string[]): Node[] {
  if (node.type === "Array") return node.elements.flatMap(({ value }) => hiddenValues(value, keys));
  if (node.type === "Object") {
    return node.members.flatMap((member) => hiddenValues(member.value, [...keys, keyOf(member)]));
  }
  const key = keys.at(-1) ?? "";
  const isFree = keys.some((above) => FREE_FORM.has(above));
  if (node.type === "String") return SHOWN.has(key) && !isFree ? [] : [node];
  return node.type === "Number" && (isFree || isSecretName(key)) ? [node] : [];
}

/** A comment often holds a setting that was taken out of use, with its value. */
function maskedComment(comment: string): string {
  const bare = comment
    .replace(/-----BEGIN[\s\S]*/, blanked)
    .replace(/"[^"\r\n]*"|(?<!\w)'[^'\r\n]*'/g, `"${MASK}"`);
  const labelled = labelledValues(bare).map(({ value }) => value);
  const secrets = [...namedSecrets(bare), ...labelled, ...randomTokens(bare)];
  if (secrets.length > FEW_SECRETS) return blanked(comment);
  return secrets.reduce((text, secret) => text.replaceAll(secret, MASK), bare);
}

function blanked(source: string): string {
  return MASK + source.replace(/[^\r\n]/g, "");
}
