// Ties a command line to this process: its signals, its streams and its exit code.
import { EXIT } from "./exit-code.js";
import { reportFailure, runProgram } from "./program.js";

/** Under `npm start`, one Ctrl-C arrives twice: from the terminal, and passed on by npm. */
const ECHO_MS = 500;

const interruption = new AbortController();
let interruptedAt: number | undefined;

function interrupt(): void {
  interruptedAt ??= performance.now();
  if (performance.now() - interruptedAt > ECHO_MS) process.exit(EXIT.interrupted);
  interruption.abort();
}

for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, interrupt);
process.on("uncaughtException", (error) => process.exit(reportFailure(error)));

for (const stream of [process.stdout, process.stderr]) {
  // A reader such as `head` may close the pipe early, which changes no verdict.
  stream.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") throw error;
  });
}

const code = await runProgram(process.argv.slice(2), interruption.signal);

// Exit outright once the output is flushed, since a hostile target may hold a socket open.
process.stderr.write("", () => process.stdout.write("", () => process.exit(code)));
