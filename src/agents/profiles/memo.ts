import type { Link } from "./profile.js";

/** What `find` gave the first time that it worked in this run. */
export async function remembered<T>(
  { memo }: Pick<Link, "memo">,
  key: string,
  find: () => Promise<T>,
): Promise<T> {
  if (!memo.has(key)) memo.set(key, await find());
  return memo.get(key) as T;
}
