import type { z } from "zod";

const MOST_REMEMBERED = 100_000;

export type Answer = [status: number, body: unknown];
export type Route = (body: unknown) => Answer;

/** A route that takes only a body of this shape. */
export function route<T>(schema: z.ZodType<T>, answer: (body: T) => Answer): Route {
  return (body): Answer => {
    const parsed = schema.safeParse(body);
    if (parsed.success) return answer(parsed.data);
    const [issue] = parsed.error.issues;
    return [400, { error: `${issue?.path.join(".") || "body"}: ${issue?.message}` }];
  };
}

/** Sets an entry, and forgets the oldest of too many. */
export function remember<T>(entries: Map<string, T>, key: string, value: T): T {
  entries.set(key, value);
  if (entries.size > MOST_REMEMBERED) entries.delete(entries.keys().next().value ?? "");
  return value;
}
