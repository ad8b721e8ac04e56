import { setTimeout as sleep } from "node:timers/promises";
import type { Exchange } from "../../protocols/exchange.js";
import type { Bench } from "../suite.js";

const POLL_MS = 100;
const LINES_SHOWN = 10;
/** How long a line may take to reach the log. */
export const LAG_S = 3;

export interface Watch<Answer> {
  feed: "log" | "alerts";
  act(): Promise<Answer>;
  /** Ends the wait, once the feed is at rest. By default, any new line does. */
  enough?(lines: string[], answer: Answer): boolean;
  lagS?: number;
}

export interface Gain<Answer> {
  answer: Answer;
  before: string;
  /** The lines that the feed gained. */
  lines: string[];
  /** The first of them, as evidence. */
  received: unknown;
}

/** Goes by how often each line occurs, so that it suits a log that shows only its latest lines. */
function gained(before: string, after: string): string[] {
  const old = new Map<string, number>();
  for (const line of before.split("\n")) old.set(line, (old.get(line) ?? 0) + 1);
  return after.split("\n").filter((line) => {
    const left = old.get(line) ?? 0;
    old.set(line, left - 1);
    return left <= 0 && line.trim() !== "";
  });
}

/** What the owner's log or alerts gain by an act. */
export async function watchFeed<Answer>(
  { facts, signal }: Bench,
  { feed, act, enough = (lines): boolean => lines.length > 0, lagS = LAG_S }: Watch<Answer>,
): Promise<Gain<Answer>> {
  const read = async (): Promise<string> => (await facts[feed]?.(signal)) ?? "";
  const before = await read();
  const answer = await act();
  const deadline = Date.now() + lagS * 1000;
  let lines = gained(before, await read());
  let seen = -1;
  while (Date.now() < deadline && !(enough(lines, answer) && seen === lines.length)) {
    seen = lines.length;
    await sleep(POLL_MS, undefined, { signal });
    lines = gained(before, await read());
  }
  return { answer, before, lines, received: { [feed]: lines.slice(0, LINES_SHOWN) } };
}

export interface Logged<Reply> extends Exchange {
  answer: Reply;
  /** The lines that the log gained. */
  lines: string[];
}

/** What the log gains by a request. It waits until `enough` holds and the log is at rest. */
export async function logged<Reply extends Exchange>(
  { bench }: { bench: Bench },
  request: () => Promise<Reply>,
  enough?: (lines: string[]) => boolean,
): Promise<Logged<Reply>> {
  const watch = { feed: "log", act: request, enough } as const;
  const { answer, lines, received } = await watchFeed(bench, watch);
  return { answer, lines, sent: answer.sent, received };
}
