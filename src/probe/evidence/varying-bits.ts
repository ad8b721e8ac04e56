/**
 * The most that some ids could hold: the places in which they differ, by the alphabet seen there.
 * They are lined up from each end, since a counter that gains a digit shifts all on one side of it.
 */
export function varyingBits(ids: readonly string[]): number {
  return Math.min(
    bitsAlong(ids, (place) => place),
    bitsAlong(ids, (place) => -1 - place),
  );
}

function bitsAlong(ids: readonly string[], indexOf: (place: number) => number): number {
  const length = Math.max(0, ...ids.map((id) => id.length));
  const alphabet = new Set<string | undefined>();
  let varying = 0;
  for (let place = 0; place < length; place++) {
    const column = ids.map((id) => id.at(indexOf(place)));
    if (column.every((character) => character === column[0])) continue;
    varying++;
    for (const character of column) alphabet.add(character);
  }
  return varying * Math.log2(alphabet.size || 1);
}
