import type { RequestListener } from "node:http";

/** What a case works with. All that it starts is ended afterwards. */
export interface Bench {
  /** Empty, and the working folder of every command. */
  folder: string;
  /** Writes a file in the folder, padded with a hole to `size` bytes, and gives its path. */
  file(name: string, content: string | Buffer, size?: number): string;
  /** Runs `assay` under the cap on memory. It gives all that was printed, then `exit CODE`. */
  assay(args: readonly string[], input?: AsyncIterable<string | Buffer>): Promise<string>;
  /** Starts an `assay` that serves, under the cap, and gives the loopback origin that it prints. */
  serving(args: readonly string[]): Promise<string>;
  /** Serves on loopback, and gives the origin. */
  serve(listener: RequestListener): Promise<string>;
}

/** Input past one stated limit. */
export interface LimitCase {
  /** Such as `A policy of 1 GB`. */
  name: string;
  /** Gives the input to Assay, and returns what its user is told. */
  attempt(bench: Bench): Promise<string>;
  /** What that must say: the limit, and no crash. */
  told: RegExp;
}

export interface LimitGroup {
  name: string;
  cases: readonly LimitCase[];
}

/** `first`, then `piece` for ever. Send it with `pipeline`, which stops when the reader does. */
export async function* endless(piece: string, first = ""): AsyncGenerator<string> {
  yield first;
  const block = piece.repeat(Math.ceil(65_536 / piece.length));
  for (;;) yield block;
}
