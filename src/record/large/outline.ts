import { JsonWalk, OPEN_LIST, OPEN_OBJECT, Unwalkable } from "./json-walk.js";

export const RESULT_LISTS = ["results", "ablation_results"] as const;
export type ResultList = (typeof RESULT_LISTS)[number];

const EXCHANGE = ["request_sent", "response_received"] as const;
const EVIDENCE = [...EXCHANGE, "transcript", "findings"] as const;

/** From a first byte up to, but not including, a last. */
export type Span = readonly [start: number, end: number];

export interface Outline {
  /** The record's JSON, with each transcript empty and each exchange null. */
  text: string;
  /** Where each result stood. */
  spans: Partial<Record<ResultList, Span[]>>;
}

/** A record less its evidence, or nothing if it is not a JSON object. It overwrites `bytes`. */
export function outlineOf(bytes: Buffer): Outline | undefined {
  const walk = new JsonWalk(bytes);
  const spans: Outline["spans"] = {};
  let [read, written] = [0, 0];

  function keepUpTo(place: number): void {
    if (written < read) bytes.copyWithin(written, read, place);
    written += place - read;
  }

  /** Only a value of the kind that `blank` is may go, so that a wrong one is still refused. */
  function cut(start: number, blank: "[]" | "null"): number {
    const end = walk.end(start);
    if (end - start <= blank.length || (blank === "[]" && bytes[start] !== OPEN_LIST)) return end;
    keepUpTo(start);
    for (let n = 0; n < blank.length; n++) bytes[written++] = blank.charCodeAt(n);
    read = end;
    return end;
  }

  function objectsIn(list: number, visit: (start: number) => number): number {
    if (bytes[list] !== OPEN_LIST) return walk.end(list);
    return walk.entries(list, (at) => (bytes[at] === OPEN_OBJECT ? visit(at) : walk.end(at)));
  }

  const finding = (start: number): number =>
    walk.members(start, EXCHANGE, (_, at) => cut(at, "null"));

  const result = (start: number): number =>
    walk.members(start, EVIDENCE, (key, at) => {
      if (key === "findings") return objectsIn(at, finding);
      return cut(at, key === "transcript" ? "[]" : "null");
    });

  function results(list: ResultList, at: number): number {
    const found: Span[] = [];
    spans[list] = found;
    return objectsIn(at, (start) => {
      const end = result(start);
      found.push([start, end]);
      return end;
    });
  }

  const top = walk.skipSpace(0);
  if (bytes[top] !== OPEN_OBJECT) return undefined;
  try {
    walk.members(top, RESULT_LISTS, results);
  } catch (error) {
    if (error instanceof Unwalkable) return undefined;
    throw error;
  }
  keepUpTo(bytes.length);
  return { text: bytes.toString("utf8", 0, written), spans };
}
