import { fork } from "node:child_process";
import { InputError } from "../../input/input-error.js";
import { packagePath } from "../../package/paths.js";
import type { Assignment } from "../../run/queue/serve.js";
import { runWorker } from "../../run/queue/worker.js";
import { headerVariable } from "../../secrets/header-variable.js";
import type { CliCommand } from "../command.js";
import { EXIT, type ExitCode } from "../exit-code.js";
import { repeated, wholeNumber } from "../flag-values.js";
import { tell } from "../output.js";
import { targetOf } from "../probe/target-flags.js";

const RUN_PROCESS = packagePath("dist", "src", "cli", "worker", "run-process.js");

/** How long a run's process has to end once it is told to. */
const GRACE_MS = 10_000;

const HELP = `
A worker runs whatever commands a submitted run names. Set the same ASSAY_QUEUE_KEY for workers
and submitters, and it takes runs from nobody else; a Redis that is not on loopback needs it.

No credential goes through the queue. A worker has its own API keys and {{env.NAME}} variables,
HEADER_NAME or --header for each header, and CREDENTIAL_1 and so on for those in a URL or command.

Examples:
  assay worker --queue redis://127.0.0.1:6379
  assay worker --queue redis://127.0.0.1:6379 --header "Authorization: Bearer $TOKEN"`;

interface Flags {
  queue?: string;
  concurrency?: number;
  header?: string[];
}

export const command: CliCommand<Flags> = {
  declare(worker): void {
    worker
      // Commander would quote the extra words, which may be a URL with its password.
      .allowExcessArguments()
      .option("--queue <url>", "the Redis to listen on: redis://HOST:PORT, or rediss:// for TLS")
      .option("--concurrency <n>", "items of one run to try at once", wholeNumber(1, 256))
      .option(
        "--header <header>",
        '"Name: value" for runs that send it; repeatable',
        repeated(String),
      )
      .addHelpText("after", HELP);
  },

  async run({ flags, operands, signal }): Promise<ExitCode> {
    const { queue, concurrency } = flags;
    if (queue === undefined || operands.length > 0) {
      throw new InputError("A worker takes --queue URL, and no word outside a flag.", {
        hint: "Start one as in: assay worker --queue redis://127.0.0.1:6379",
      });
    }
    const headers = Object.entries(targetOf(flags, []).headers ?? {});
    const variables = Object.fromEntries(headers.map(([k, value]) => [headerVariable(k), value]));
    await runWorker({ queue, concurrency, variables, signal, onNotice: tell, serve });
    return EXIT.clean;
  },
};

/** The assignment goes by message, so that its credentials are in no argument or variable. */
function serve(assignment: Assignment, signal: AbortSignal): Promise<string | undefined> {
  const child = fork(RUN_PROCESS, { stdio: ["ignore", "inherit", "inherit", "ipc"] });
  let refusal: string | undefined;
  let timer: NodeJS.Timeout | undefined;
  const stop = (): void => {
    if (child.connected) child.disconnect();
    timer = setTimeout(() => child.kill("SIGKILL"), GRACE_MS);
  };
  signal.addEventListener("abort", stop);
  child.on("message", (message) => {
    refusal = String(message);
  });
  child.send?.(assignment, () => {});
  return new Promise((resolve) => {
    const end = (): void => {
      clearTimeout(timer);
      signal.removeEventListener("abort", stop);
      // The last message may still be in the channel.
      if (child.connected) child.once("disconnect", () => resolve(refusal));
      else resolve(refusal);
    };
    child.on("exit", end).on("error", end);
  });
}
