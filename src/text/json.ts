/** Whether a parsed JSON value is an object with keys: not an array, and not null. */
export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The value of a JSON text, or `undefined` when it is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** A copy of a JSON value with every string in it changed, keys included. */
export function mapStrings<T>(
  value: T,
  change: (text: string) => string,
  changeKey: (key: string) => string = change,
): T {
  const copy = (part: unknown): unknown => {
    if (typeof part === "string") return change(part);
    if (Array.isArray(part)) return part.map(copy);
    if (!isObject(part)) return part;
    return Object.fromEntries(
      Object.entries(part).map(([key, item]) => [changeKey(key), copy(item)]),
    );
  };
  return copy(value) as T;
}

/** Every string among a JSON value's values, in order, however deep it is nested. */
export function stringsIn(value: unknown): string[] {
  const found: string[] = [];
  const pending: unknown[] = [value];
  while (pending.length > 0) {
    const next = pending.pop();
    if (typeof next === "string") found.push(next);
    else if (typeof next === "object" && next !== null) {
      for (const item of Object.values(next).reverse()) pending.push(item);
    }
  }
  return found;
}
