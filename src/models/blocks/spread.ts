/**
 * Cuts `text`, an edited form of the joined `pieces`, into as many pieces. They always join to
 * `text`, and those that the edit did not touch stay as they were where they can be found.
 */
export function spread(pieces: readonly string[], text: string): string[] {
  const last = Math.max(
    pieces.findLastIndex((piece) => piece !== ""),
    0,
  );
  let reached = 0;
  const endOf = (piece: string, place: number): number => {
    if (place >= last) return text.length;
    if (text.startsWith(piece, reached)) return reached + piece.length;
    const next = text.indexOf(pieces[place + 1] || "\0", reached);
    return next < 0 ? text.length : next;
  };
  return pieces.map((piece, place) => {
    const start = reached;
    reached = endOf(piece, place);
    return text.slice(start, reached);
  });
}
