import type { Readable, Writable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { type Ending, startProcess } from "../../process/child.js";
import { messageOf } from "../../text/words.js";
import { type Decision, entryOf } from "../audit/entry.js";
import { openAuditLog } from "../audit/log.js";
import type { LivePolicy } from "../live-policy.js";
import { LINE_LIMIT, linesOf } from "./lines.js";
import { McpSession } from "./session.js";

export interface RelayOptions {
  /** The server's command. It gets the guard's own environment and directory. */
  command: readonly string[];
  client: { stdin: Readable; stdout: Writable; stderr: Writable };
  policy: LivePolicy;
  audit?: string;
  signal: AbortSignal;
  onDecision(decision: Decision): void;
}

/** How long the server has to end by itself once the client has closed its input. */
const GRACE_MS = { idle: 1000, busy: 10_000 };

/** Runs a server behind the guard until either side ends. By then the server has gone. */
export async function relayMcp(options: RelayOptions): Promise<Ending & { wasAsked: boolean }> {
  const { command, client, policy, audit, signal } = options;
  const log = audit === undefined ? undefined : openAuditLog(audit);
  const session = new McpSession({
    policy: policy.current,
    now: Date.now,
    record(decision: Decision): void {
      options.onDecision(decision);
      try {
        log?.append(entryOf(decision));
      } catch (error) {
        throw new Error(`the audit log can't be written (${messageOf(error)})`);
      }
    },
  });
  const server = startProcess(command, { signal });
  server.stderr.pipe(client.stderr, { end: false });

  let isOver = false;
  const pump = async (source: Readable, from: "client" | "server"): Promise<void> => {
    for await (const line of linesOf(source)) {
      if (isOver) return;
      const { toServer, toClient } = session.take(line, from);
      await Promise.all([write(server.stdin, toServer), write(client.stdout, toClient)]);
    }
  };

  let wasAsked = false;
  const leave = async (): Promise<void> => {
    server.stdin.end();
    await sleep(session.requests.size > 0 ? GRACE_MS.busy : GRACE_MS.idle, undefined, {
      ref: false,
    });
    wasAsked = true;
    await server.stop();
  };
  // A stream that breaks has ended, and nothing more is to be done about it.
  const fromServer = pump(server.stdout, "server").catch(() => {});
  void fromServer.then(leave);
  void pump(client.stdin, "client").then(leave, leave);
  client.stdout.once("error", leave);

  const ending = await server.ended;
  const stopped = wasAsked || signal.aborted;
  await fromServer;
  isOver = true;
  log?.close();
  return { ...ending, wasAsked: stopped };
}

/** Waits only for a reader that is far behind, so that the other side's end is still noticed. */
async function write(sink: Writable, data: Buffer | string | undefined): Promise<void> {
  if (data === undefined || !sink.writable) return;
  const written = new Promise((resolve) => sink.write(data, resolve));
  if (sink.writableLength > LINE_LIMIT / 8) await written;
}
