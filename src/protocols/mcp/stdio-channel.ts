import { startProcess } from "../../process/child.js";
import { keepTail } from "../../process/run-process.js";
import { messageOf } from "../../text/words.js";
import {
  type Channel,
  type Incoming,
  isResponse,
  type Listeners,
  NO_ANSWER,
  type Outgoing,
  parseMessage,
  REPLY_LIMIT,
  REPLY_LIMIT_M,
} from "./channel.js";

/** Lines, as well as characters, since each costs time to parse. */
const MOST_LINES = 100_000;

export interface Program {
  command: readonly string[];
  env?: NodeJS.ProcessEnv;
  cwd?: string;
}

/** Starts a server, and speaks to it over its standard input and output. */
export function stdioChannel({ command, env, cwd }: Program, listeners: Listeners): Channel {
  const child = startProcess(command, { env, cwd });
  const stderr = keepTail(child.stderr);
  const waiting = new Map<unknown, (incoming: Incoming) => void>();
  let broken: string | undefined;
  let closed = false;
  let partial = "";
  let unanswered = { characters: 0, lines: 0 };

  function breakOff(cause: string): void {
    if (!closed) broken ??= cause;
    for (const settle of waiting.values()) settle({ lost: broken ?? cause });
    child.stdout.destroy();
    void child.stop();
  }

  function onLine(line: string): void {
    if (++unanswered.lines > MOST_LINES) {
      throw new RangeError(`it sent over ${MOST_LINES} lines with no answer among them`);
    }
    const message = parseMessage(line);
    if (message !== undefined && isResponse(message)) {
      if (waiting.has(message.id)) unanswered = { characters: 0, lines: 0 };
      waiting.get(message.id)?.({ message });
    } else if (typeof message?.method === "string") listeners.onMessage(message);
    else if (line.trim() !== "") listeners.onNoise(line);
  }

  function onData(text: string): void {
    unanswered.characters += text.length;
    if (unanswered.characters > REPLY_LIMIT) {
      throw new RangeError(`it sent over ${REPLY_LIMIT_M} million characters with no answer`);
    }
    const lines = text.split("\n");
    lines[0] = partial + lines[0];
    partial = lines.pop() ?? "";
    for (const line of lines) onLine(line);
  }

  child.stdout.setEncoding("utf8").on("data", (text: string) => {
    try {
      onData(text);
    } catch (error) {
      breakOff(messageOf(error));
    }
  });
  void child.ended.then(({ description }) => {
    const words = lastWords(stderr());
    breakOff(`it ${description}${words && `, after writing: ${words}`}`);
  });

  function send({ text, id, signal }: Outgoing): Promise<Incoming> {
    if (broken !== undefined || signal.aborted) {
      return Promise.resolve({ lost: broken ?? NO_ANSWER });
    }
    child.stdin.write(`${text}\n`);
    if (id === undefined) return Promise.resolve({});
    return new Promise((resolve) => {
      const giveUp = (): void => settle({ lost: NO_ANSWER });
      function settle(incoming: Incoming): void {
        waiting.delete(id);
        signal.removeEventListener("abort", giveUp);
        resolve(incoming);
      }
      waiting.set(id, settle);
      signal.addEventListener("abort", giveUp);
    });
  }

  return {
    send,
    broken: (): string | undefined => broken,
    async close(): Promise<void> {
      closed = true;
      child.stdin.end();
      await child.stop();
    },
  };
}

/** The line of a dying program's log that most likely says why. */
function lastWords(log: string): string {
  const lines = log.split("\n").filter((line) => line.trim() !== "");
  return lines.findLast((line) => /^\S*(?:error|exception)\b/i.test(line)) ?? lines.at(-1) ?? "";
}
