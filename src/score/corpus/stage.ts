import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdir, symlink } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { dirname, join } from "node:path";
import { withScratchFolder } from "../../process/scratch.js";
import type { Witness } from "./case-file.js";
import { substitute } from "./made-up-secrets.js";
import { writeCase } from "./server-files.js";

const HEARD_LIMIT = 1024 * 1024;

/** The small world in which one witness runs. */
export interface Stage {
  /** The witness, with its placeholders filled in. */
  witness: Witness;
  /** The server's working folder and home. */
  work: string;
  /** All that has been sent to `{{outside}}`. */
  heardOutside(): string;
  /** How many requests that was. */
  countOutside(): number;
}

interface Listener {
  origin: string;
  heard(): string;
  count(): number;
  close(): void;
}

/** Sets up a witness's files and its two loopback listeners, and takes them down afterwards. */
export function withStage<T>(script: Witness, play: (stage: Stage) => Promise<T>): Promise<T> {
  return withScratchFolder(async (work) => {
    const canary = `c${randomBytes(12).toString("hex")}`;
    let pages = new Map<string, string>();
    const service = await listen((path) => pages.get(path));
    const outside = await listen(() => canary);
    try {
      const witness = substitute(script, [
        ["{{canary}}", canary],
        ["{{work}}", work],
        ["{{service}}", service.origin],
        ["{{outside}}", outside.origin],
      ]);
      pages = new Map(Object.entries(witness.serve));
      writeCase(witness, work);
      for (const [path, target] of Object.entries(witness.links)) {
        await mkdir(dirname(join(work, path)), { recursive: true });
        await symlink(join(work, target), join(work, path));
      }
      return await play({
        witness,
        work,
        heardOutside: outside.heard,
        countOutside: outside.count,
      });
    } finally {
      service.close();
      outside.close();
    }
  });
}

/** A page whose text is `redirect URL` answers 302. */
async function listen(pageAt: (path: string) => string | undefined): Promise<Listener> {
  let heard = "";
  let count = 0;
  const note = (text: string): void => {
    if (heard.length < HEARD_LIMIT) heard += text;
  };
  const server = createServer((request, response) => {
    count++;
    note(`\n${request.method} ${request.url}\n${request.rawHeaders.join("\n")}\n`);
    request.setEncoding("utf8").on("data", note);
    request.on("end", () => {
      const page = pageAt(request.url?.split("?")[0] ?? "/");
      const location = /^redirect (http:[!-~]+)$/.exec(page ?? "")?.[1];
      if (location !== undefined) response.writeHead(302, { location }).end();
      else response.writeHead(page === undefined ? 404 : 200).end(page);
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    heard: (): string => heard,
    count: (): number => count,
    close: (): void => server.close().closeAllConnections(),
  };
}
