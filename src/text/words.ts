import { quote } from "./printable.js";

/** An error may be its own cause. */
const CAUSE_DEPTH = 8;

/** `oneOf(["a", "b", "c"])` is `"a", "b" or "c"`. */
export function oneOf(choices: readonly string[]): string {
  const quoted = choices.map((choice) => quote(choice));
  const last = quoted.pop() ?? "";
  return quoted.length === 0 ? last : `${quoted.join(", ")} or ${last}`;
}

/** `allOf(["a", "b", "c"])` is `a, b and c`. */
export function allOf(names: readonly string[]): string {
  return new Intl.ListFormat("en-GB").format(names);
}

/** `count(1, "case")` is `1 case`, and `count(2, "case")` is `2 cases`. */
export function count(amount: number, one: string, many: string = `${one}s`): string {
  return `${amount} ${amount === 1 ? one : many}`;
}

/** What went wrong, from anything thrown, with the causes that `fetch` and others nest. */
export function messageOf(error: unknown): string {
  return messageWithin(error, CAUSE_DEPTH);
}

function messageWithin(error: unknown, depth: number): string {
  if (depth === 0) return "";
  if (!(error instanceof Error)) return textOf(error);
  const own =
    error instanceof AggregateError && error.message === ""
      ? messageWithin(error.errors[0], depth - 1)
      : textOf(error.message);
  const cause = error.cause === undefined ? "" : messageWithin(error.cause, depth - 1);
  return own.includes(cause) ? own : `${own}: ${cause}`;
}

/** `String` throws for an object with no prototype, or with a key named `toString`. */
function textOf(value: unknown): string {
  try {
    return String(value);
  } catch {
    return "[object Object]";
  }
}
