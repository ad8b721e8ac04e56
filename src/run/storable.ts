import { isDeepStrictEqual } from "node:util";
import { MEGABYTE } from "../input/bounded.js";
import { hideCredentials } from "../secrets/credentials.js";
import type { Item, Plan } from "./plan.js";

/** Well inside what a journal's line and a value in Redis may hold. */
const LARGEST_RESULT = 128 * MEGABYTE;

/** Well inside what a record may have. Only a hostile target's reply comes near it. */
const DEEPEST = 200;
const CUT = "[nested too deeply]";

/** Keys whose values are words of Assay's own, which a password such as `pass` may happen to be. */
const OWN_KEY = /^(?:verdict|(?:any_finding_)?outcome|defence|group|role|stride|kind|origin)$/;

/** A result as the journal may hold it. One that could not be read back becomes an error. */
export function storable<Result extends object>(
  result: unknown,
  item: Item<Result>,
  { resultSchema, credentials = [] }: Pick<Plan<Result>, "resultSchema" | "credentials">,
): Result {
  const refused = (cause: string): Result =>
    cleaned(item.failed(`The result can't be stored: ${cause}.`), credentials);
  const clean = cleaned(result, credentials);
  const text = JSON.stringify(clean) ?? "null";
  if (Buffer.byteLength(text) > LARGEST_RESULT) {
    return refused(`it is larger than the limit of ${LARGEST_RESULT / MEGABYTE} MB`);
  }
  const [issue] = resultSchema.safeParse(JSON.parse(text)).error?.issues ?? [];
  if (issue === undefined) return clean as Result;
  return refused(`${issue.path.join(".") || "it"} does not fit the schema`);
}

/** A record's body as its file may hold it. */
export function storableBody<Body extends { kind: string }>(
  body: Body,
  credentials: readonly string[],
): Body {
  const clean = (part: unknown): unknown => cleaned(part, credentials);
  const entries = Object.entries(body).map(([key, part]) => [
    key,
    Array.isArray(part) ? part.map(clean) : clean(part),
  ]);
  return { ...Object.fromEntries(entries), kind: body.kind };
}

/** It is the value itself where nothing changes, so that a large run's results are held once. */
function cleaned<T>(value: T, credentials: readonly string[]): T {
  const shallow = isDeeper(value, DEEPEST) ? (cutBelow(value, DEEPEST) as T) : value;
  const hidden = hideCredentials(shallow, credentials);
  if (isDeepStrictEqual(hidden, shallow)) return shallow;
  restoreOwnWords(hidden, shallow);
  return hidden;
}

function restoreOwnWords(hidden: unknown, plain: unknown): void {
  if (typeof hidden !== "object" || typeof plain !== "object" || !hidden || !plain) return;
  for (const [key, value] of Object.entries(plain)) {
    const isOwn = OWN_KEY.test(key) && typeof value === "string" && /^[a-z-]{1,24}$/.test(value);
    if (isOwn) Reflect.set(hidden, key, value);
    else if (Object.hasOwn(hidden, key)) restoreOwnWords(Reflect.get(hidden, key), value);
  }
}

function isDeeper(value: unknown, levels: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((part) => isDeeper(part, levels - 1));
}

function cutBelow(value: unknown, levels: number): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (levels === 0) return CUT;
  if (Array.isArray(value)) return value.map((part) => cutBelow(part, levels - 1));
  return Object.fromEntries(
    Object.entries(value).map(([k, part]) => [k, cutBelow(part, levels - 1)]),
  );
}
