/** Tries the items one after another, until a result is `enough`. */
export async function inTurn<Item, Result>(
  items: Iterable<Item>,
  attempt: (item: Item) => Promise<Result>,
  enough?: (result: Result) => boolean,
): Promise<Result[]> {
  const results: Result[] = [];
  for (const item of items) {
    const result = await attempt(item);
    results.push(result);
    if (enough?.(result)) break;
  }
  return results;
}
