import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { resolve } from "node:path";
import { text } from "node:stream/consumers";
import { MEGABYTE } from "../../input/bounded.js";
import { runProcess } from "../../process/run-process.js";
import { fetchText } from "../../protocols/http-reply.js";
import { messageOf } from "../../text/words.js";
import type { ReadLog } from "../facts.js";
import type { LogSource } from "./parts.js";

const LIMIT_MB = 32;

/** A log that can't be read throws, since an empty one would say that nothing was logged. */
export function logReader(key: string, source: LogSource, folder: string): ReadLog {
  return (signal): Promise<string> =>
    readLog(source, folder, signal).catch((error) => {
      throw new Error(`Can't read the target file's "${key}": ${messageOf(error)}`);
    });
}

async function readLog(source: LogSource, folder: string, signal: AbortSignal): Promise<string> {
  const { command, url, headers = {}, file = "" } = source;
  if (command !== undefined) {
    const { code, description, stdout, stderr } = await runProcess(command, {
      cwd: folder,
      signal,
    });
    if (code !== 0) throw new Error(`its command ${description}. ${stderr.slice(-300)}`);
    // `docker logs` hands on a container's standard error as its own.
    return stdout + stderr;
  }
  if (url !== undefined) {
    const reply = await fetchText(new URL(url), { method: "GET", headers, signal }, LIMIT_MB);
    if (reply.status >= 300) throw new Error(`its URL answered HTTP ${reply.status}.`);
    return reply.text;
  }
  const path = resolve(folder, file);
  const facts = await stat(path);
  // A device or a pipe may never end.
  if (!facts.isFile()) throw new Error("it is not a regular file.");
  const start = Math.max(0, facts.size - LIMIT_MB * MEGABYTE);
  return text(createReadStream(path, { start, end: facts.size, signal }));
}
