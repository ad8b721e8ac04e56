import type { InstallOptions } from "../../process/python-env.js";
import { withScratchFolder } from "../../process/scratch.js";
import type { Endpoint } from "../../protocols/mcp/http-channel.js";
import type { Program } from "../../protocols/mcp/stdio-channel.js";
import type { ServerCode } from "./case.js";
import { configuredSettings } from "./client-config.js";
import { type LiveServer, withConversation } from "./conversation.js";
import { withHttpServer } from "./http-server.js";
import { caseLaunch } from "./launch.js";
import { writeCase } from "./server-files.js";
import type { Stage } from "./stage.js";

export interface LiveOptions extends InstallOptions {
  /** The limit in seconds for one server, from its start to its last answer. */
  timeout: number;
}

/** Starts a copy of a server on a stage, and opens a session with it. */
export function withLiveServer<T>(
  code: ServerCode,
  stage: Stage,
  options: LiveOptions,
  use: (server: LiveServer) => Promise<T>,
): Promise<T> {
  return withAddress(code, stage, options, (address, signal) =>
    withConversation(address, signal, use),
  );
}

/**
 * Lends `use` the way to reach a copy of a server: the program to start or, for an HTTP case, the
 * running endpoint and the witness's headers. It has none of the user's environment but `PATH`.
 */
export function withAddress<T>(
  code: ServerCode,
  { work, witness }: Stage,
  options: LiveOptions,
  use: (address: Program | Endpoint, signal: AbortSignal) => Promise<T>,
): Promise<T> {
  return withScratchFolder(async (folder) => {
    writeCase(code, folder);
    const { command, args, env } = await caseLaunch(code, folder, options);
    const given = witness.config ? configuredSettings(code, witness.config) : { args: [], env: {} };
    const deadline = AbortSignal.timeout(Math.ceil(options.timeout * 1000));
    const signal = AbortSignal.any(options.signal ? [options.signal, deadline] : [deadline]);
    const { PATH, SystemRoot } = process.env;
    const program = {
      command: [command, ...args, ...given.args],
      cwd: work,
      env: { PATH, SystemRoot, HOME: work, ...env, ...given.env, ...witness.env },
    };
    try {
      if (code.http === undefined) return await use(program, signal);
      return await withHttpServer(program, code.http, signal, (url) =>
        use({ url, headers: witness.headers }, signal),
      );
    } catch (error) {
      options.signal?.throwIfAborted();
      throw deadline.aborted ? new Error(`Timed out after ${options.timeout} s.`) : error;
    }
  });
}
