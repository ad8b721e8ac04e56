import { isObject } from "../../text/json.js";

/** Scanners' JSON is read leniently: a part of the wrong type counts as absent. */
export function at(value: unknown, ...path: (string | number)[]): unknown {
  return path.reduce<unknown>((inner, key) => {
    if (typeof key === "number") return listOf(inner)[key];
    return isObject(inner) && Object.hasOwn(inner, key) ? inner[key] : undefined;
  }, value);
}

export function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

export function textOf(value: unknown): string | undefined {
  return typeof value === "string" && value !== "" ? value : undefined;
}

/** A line number, given as a number or as digits. */
export function lineOf(value: unknown): number | undefined {
  const line = typeof value === "string" ? Number(value) : value;
  return typeof line === "number" && Number.isSafeInteger(line) && line >= 1 ? line : undefined;
}

/** The CWEs in a field that is meant for them: `78`, `"78"`, `"CWE-78: ..."` or a list of such. */
export function cwesOf(value: unknown): number[] {
  return [value].flat().flatMap((item) => {
    const written = typeof item === "number" ? String(item) : (textOf(item) ?? "");
    return /^\d{1,5}$/.test(written) ? [Number(written)] : cwesNamedIn(written);
  });
}

/** The CWEs that free text names, as in the tag `external/cwe/cwe-078`. */
export function cwesNamedIn(text: string): number[] {
  return [...text.matchAll(/\bcwe[-_: ]?(\d{1,5})\b/gi)].map((match) => Number(match[1]));
}
