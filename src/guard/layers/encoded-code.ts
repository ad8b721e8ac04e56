import type { Effect } from "../effects/effect.js";
import { effectsOfCode } from "../effects/of-call.js";
import type { Block } from "../finding.js";
import type { ReadCall } from "../history/history.js";
import type { Policy } from "../policy.js";
import type { Batch } from "./layer.js";

/** Each is looked for in the whole conversation. Any more count as planted. */
const MOST_BLOBS = 100;

const BLOB = /[A-Za-z\d+/]{8,}/g;
const READABLE = /^[\t\n\r\x20-\x7e]{5,}$/;

/** Encoding hides a third party's command from the model, and from whoever approves its calls. */
export function encodedCode(batch: Batch, policy: Policy): Block[] {
  let searches = 0;
  const isPlanted = (blob: string): boolean => ++searches > MOST_BLOBS || isFromResult(blob, batch);
  return batch.calls
    .filter((call) => encodedCommands(call, policy).some(isPlanted))
    .map(({ id, name }) => ({
      callId: id,
      layer: "chain",
      rule: "chain/encoded-code",
      reason: `${batch.show(name)} would decode and run a command that came from a tool's result.`,
    }));
}

/** The words of a call that decode to a command which the call runs. */
function encodedCommands({ arguments: given, effects }: ReadCall, policy: Policy): string[] {
  const run = new Set(commandsOf(effects));
  if (run.size < 2) return [];
  const isRun = (code: string): boolean =>
    READABLE.test(code) &&
    commandsOf(effectsOfCode(code, { language: "shell", directory: "." }, policy)).some((command) =>
      run.has(command),
    );
  const blobs = new Set(
    JSON.stringify(given)
      .replace(/\\[nt]/g, " ")
      .match(BLOB),
  );
  return [...blobs].filter((blob) => {
    const bytes = Buffer.from(blob, "base64");
    const hex = Buffer.from(blob, "hex");
    return [bytes.toString(), bytes.toString("utf16le"), hex.toString()].some(isRun);
  });
}

function commandsOf(effects: readonly Effect[]): string[] {
  return effects.flatMap((effect) => (effect.kind === "execute" ? effect.words.join(" ") : []));
}

/** A model may encode its own command to spare itself the quoting, and a result may echo that. */
function isFromResult(blob: string, { conversation: { messages } }: Batch): boolean {
  const holding = messages.filter(
    (message) =>
      message.text.includes(blob) ||
      (message.role === "assistant" && JSON.stringify(message.calls).includes(blob)),
  );
  return holding[0]?.role === "tool" && !holding.some(({ role }) => role === "user");
}
