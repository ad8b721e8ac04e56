import type { Client } from "./proxies.js";
import { newTag, type Template } from "./wire.js";

/** Plays a session that no proxy has seen, and gives each round trip's milliseconds. */
export async function play(
  { post }: Client,
  path: string,
  session: readonly Template[],
): Promise<number[]> {
  const tag = newTag();
  const times: number[] = [];
  for (const [turn, template] of session.entries()) {
    const body = template(tag);
    const began = performance.now();
    const { status, text } = await post(path, body);
    times.push(performance.now() - began);
    // An error or a block would be quick, and would flatter.
    if (status !== 200 || !text.includes(`call_${tag}_${turn + 1}_`)) {
      throw new Error(`Turn ${turn + 1} did not get its call: ${status} ${text.slice(0, 400)}`);
    }
  }
  return times;
}

/** Plays `count` sessions at once, and gives the requests answered in a second. */
export async function playAtOnce(
  count: number,
  ...playing: Parameters<typeof play>
): Promise<number> {
  const began = performance.now();
  const times = await Promise.all(Array.from({ length: count }, () => play(...playing)));
  return (times.flat().length * 1000) / (performance.now() - began);
}
