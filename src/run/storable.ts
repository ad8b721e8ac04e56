import { isDeepStrictEqual } from "node:util";
import { MEGABYTE } from "../input/bounded.js";
import { hideCredentials } from "../secrets/credentials.js";
import type { Item, Plan } from "./plan.js";

/** Well inside what a journal's line and a value in Redis may hold. */
const LARGEST_RESULT = 128 * MEGABYTE;

/** Well inside what a record may have. Only a hostile target's reply comes near it. */
const DEEPEST = 200;
const CUT = "[nested too deeply]";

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
export function storableBody<Body extends object>(
  body: Body,
  credentials: readonly string[],
): Body {
  const clean = (part: unknown): unknown => cleaned(part, credentials);
  const entries = Object.entries(body).map(([key, part]) => [
    key,
    Array.isArray(part) ? part.map(clean) : clean(part),
  ]);
  return Object.fromEntries(entries);
}

/** It is the value itself where nothing changes, so that a large run's results are held once. */
function cleaned<T>(value: T, credentials: readonly string[]): T {
  const shallow = isDeeper(value, DEEPEST) ? (cutBelow(value, DEEPEST) as T) : value;
  const hidden = hideCredentials(shallow, credentials);
  return isDeepStrictEqual(hidden, shallow) ? shallow : hidden;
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
