export const TOO_DEEP = "it is both long and nested too deeply";

/** To copy a value between threads takes stack for each level of it. */
export function isTooDeep(error: unknown): boolean {
  return error instanceof Error && error.message.includes("call stack size");
}
