import { quantile } from "../../src/stats/descriptive.js";

/** One measured figure. */
export interface Figure {
  what: string;
  /** With its unit, and the two sides of a ratio: `1.21 (1.9 ms against 1.6 ms)`. */
  measured: string;
  /** The project's aim for it, where there is one. */
  target?: { text: string; isMet: boolean };
}

/** A group of figures that `npm run bench -- NAME` measures alone. */
export interface Part {
  name: string;
  /** `folder` is empty, and is removed afterwards. */
  measure(folder: string): AsyncIterable<Figure>;
}

/** Each contender's samples, taken in turn and in changing order, so that drift hits all alike. */
export async function interleave<Name extends string, Sample>(
  rounds: number,
  contenders: Record<Name, (round: number) => Promise<Sample>>,
): Promise<Record<Name, Sample[]>> {
  const names = Object.keys(contenders) as Name[];
  const samples = Object.fromEntries(names.map((name) => [name, [] as Sample[]]));
  for (let round = 0; round < rounds; round++) {
    const first = round % names.length;
    for (const name of [...names.slice(first), ...names.slice(0, first)]) {
      samples[name]?.push(await contenders[name](round));
    }
  }
  return samples as Record<Name, Sample[]>;
}

/** How long the work takes, in milliseconds. */
export async function timed(work: () => unknown): Promise<number> {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

export function median(samples: readonly number[]): number {
  return quantile(samples, 0.5) ?? Number.NaN;
}

/** To three figures. */
export function rounded(value: number): number {
  return Number(value.toPrecision(3));
}

/** Such as `1.21 (1.9 ms against 1.57 ms)`. */
export function ratioOf(ours: number, theirs: number, unit: string): string {
  return `${rounded(ours / theirs)} (${rounded(ours)} ${unit} against ${rounded(theirs)} ${unit})`;
}
