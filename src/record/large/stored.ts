import { z } from "zod";
import { parseJsonSource } from "../../input/json.js";
import { type Source, validate } from "../../input/validate.js";
import type { Span } from "./outline.js";
import { readStored, type StoredFile } from "./stored-file.js";

/** Where the whole of an outlined record, or of one of its results, is. */
export interface Stored {
  file: StoredFile;
  span: Span;
  schema: z.ZodType<object>;
}

const STORED = Symbol("stored");

export function markStored(outlined: object, stored: Stored): void {
  (outlined as { [STORED]?: Stored })[STORED] = stored;
}

/** Nothing, for a record or a result that has its evidence with it. */
export function storedAt(value: object): Stored | undefined {
  return (value as { [STORED]?: Stored })[STORED];
}

/** A result with its evidence, which is read now if it was left in the file. */
export function withEvidence<Result extends object>(result: Result): Result {
  const stored = storedAt(result);
  if (stored === undefined) return result;
  const { file, span, schema } = stored;
  const bytes = readStored(file, span[0], Buffer.allocUnsafe(span[1] - span[0]));
  return checked(parseJsonSource(bytes.toString(), { file: file.path }), schema) as Result;
}

/** As `validate`, without its copy of the value. No record's schema changes what it reads. */
export function checked<T>(source: Source, schema: z.ZodType<T>): T {
  return z.validate(schema, source.value) ? (source.value as T) : validate(source, schema);
}
