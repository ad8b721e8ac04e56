import { startProcess } from "../../process/child.js";
import { keepTail } from "../../process/run-process.js";
import { messageOf } from "../../text/words.js";
import { NO_ANSWER } from "../exchange.js";
import { parseMessages } from "../json.js";
import {
  type Channel,
  type Incoming,
  isResponse,
  type Listeners,
  type Outgoing,
  REPLY_LIMIT,
  REPLY_LIMIT_M,
} from "./channel.js";
import { openWaits } from "./waits.js";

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
  const waits = openWaits();
  let broken: string | undefined;
  let closed = false;
  let partial = "";
  let unanswered = { characters: 0, lines: 0 };

  function breakOff(cause: string): void {
    if (!closed) broken ??= cause;
    waits.loseAll(broken ?? cause);
    child.stdout.destroy();
    void child.stop();
  }

  function onLine(line: string): void {
    if (++unanswered.lines > MOST_LINES) {
      throw new RangeError(`it sent over ${MOST_LINES} lines with no answer among them`);
    }
    const messages = parseMessages(line).filter(
      (each) => isResponse(each) || typeof each.method === "string",
    );
    if (messages.length === 0 && line.trim() !== "") listeners.onNoise(line);
    for (const message of messages) {
      if (!isResponse(message)) listeners.onMessage(message);
      else if (waits.answer(message)) unanswered = { characters: 0, lines: 0 };
    }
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
    return id === undefined ? Promise.resolve({}) : waits.wait(id, signal);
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
