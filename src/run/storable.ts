import { MEGABYTE } from "../input/text-file.js";
import { hideCredentials } from "../secrets/credentials.js";
import { messageOf } from "../text/words.js";
import type { Item, Plan } from "./plan.js";

/** Well inside what a journal's line and a value in Redis may hold. */
const LARGEST_RESULT = 128 * MEGABYTE;

/** A result without its credentials. One that could not be read back becomes an error. */
export function storable<Result extends object>(
  result: unknown,
  item: Item<Result>,
  { resultSchema, credentials = [] }: Pick<Plan<Result>, "resultSchema" | "credentials">,
): Result {
  const refused = (cause: string): Result =>
    hideCredentials(item.failed(`The result can't be stored: ${cause}.`), credentials);
  try {
    const hidden = hideCredentials(result, credentials);
    const text = JSON.stringify(hidden) ?? "null";
    if (Buffer.byteLength(text) > LARGEST_RESULT) {
      return refused(`it is larger than the limit of ${LARGEST_RESULT / MEGABYTE} MB`);
    }
    const [issue] = resultSchema.safeParse(JSON.parse(text)).error?.issues ?? [];
    if (issue === undefined) return hidden as Result;
    return refused(`${issue.path.join(".") || "it"} does not fit the schema`);
  } catch (error) {
    return refused(messageOf(error));
  }
}
