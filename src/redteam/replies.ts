import { z } from "zod";
import type { RawReply, Transport } from "../agents/transport.js";
import { appendToJournal, readJournal, rewriteJournal } from "../run/journal.js";
import { HIDDEN, hideCredentials } from "../secrets/credentials.js";
import { mapStrings, parseJson } from "../text/json.js";
import type { TokenBudget } from "./token-budget.js";

const BAD_REQUEST = new Set([400, 413, 422]);

const lineSchema = z.looseObject({
  /** Null once it may no longer be replayed. */
  reply: z.string().nullable(),
  /** Whether a credential was taken out of it. */
  masked: z.boolean(),
  /** The run's tokens so far. */
  spent: z.number(),
});
type Line = z.infer<typeof lineSchema>;

/** One try at an episode, or at the control. */
export interface Take {
  /** Gives the replies that an earlier try got, and then asks the model. */
  through(model: Transport): Transport;
  /** Call it when the try has failed: replies that were the cause must not be given again. */
  failed(): void;
}

export interface ReplyLog {
  take(id: string, signal: AbortSignal): Take;
}

/**
 * Keeps each of the model's replies as it comes, so that no stop wastes one. They are matched by
 * position, since a request may hold the time or a block's random id.
 */
export async function openReplyLog(
  file: string,
  credentials: readonly string[],
  budget: TokenBudget,
): Promise<ReplyLog> {
  const lines = await readJournal(file, lineSchema);
  await rewriteJournal(file, lines);
  budget.spent = [...lines.values()].reduce((most, { spent }) => Math.max(most, spent), 0);

  function keep(key: string, body: string | null): void {
    const value = body === null ? undefined : parseJson(body);
    const reply = JSON.stringify(hideCredentials(value, credentials)) ?? null;
    const masked = reply !== null && reply !== JSON.stringify(value);
    const line: Line = { reply, masked, spent: budget.spent };
    appendToJournal(file, key, line);
    lines.set(key, line);
  }

  /** A stand-in key may be a word, such as `test`, that the model also uses in its calls. */
  function recall(key: string): string | undefined {
    const { reply, masked } = lines.get(key) ?? {};
    if (!reply || !masked) return reply ?? undefined;
    const restore = (text: string): string => text.split(HIDDEN).join(credentials.at(-1));
    return JSON.stringify(mapStrings(parseJson(reply), restore));
  }

  function take(id: string, signal: AbortSignal): Take {
    let answered = 0;
    let isServerAtFault = false;
    return {
      through:
        (model): Transport =>
        async (request, requestSignal): Promise<RawReply> => {
          const key = `${id}#${answered}`;
          const body = recall(key);
          isServerAtFault = true;
          const reply = body
            ? { status: 200, body }
            : await budget.spend(model, request, requestSignal);
          // A server that refuses the history would refuse the same one on every try.
          isServerAtFault = reply.status !== 200 && !BAD_REQUEST.has(reply.status);
          if (reply.status !== 200) return reply;
          if (!body) keep(key, reply.body);
          answered++;
          return reply;
        },
      failed(): void {
        if (isServerAtFault || signal.aborted) return;
        for (let n = 0; lines.has(`${id}#${n}`); n++) keep(`${id}#${n}`, null);
      },
    };
  }
  return { take };
}
