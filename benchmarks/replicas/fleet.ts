import { randomBytes } from "node:crypto";
import { mkdtemp, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { packagePath } from "../../src/package/paths.js";
import type { Child } from "../../src/process/child.js";
import { freePort, startServer } from "../server-process.js";
import type { Model } from "./model.js";

/** Text of the example's configuration, and what is to stand in its place. */
export type Edit = readonly [from: string, to: string];

export interface Replica {
  port: number;
  audit: string;
  child: Child & { pid: number };
}

export interface Balancer {
  url: string;
  token: string;
  /** Its access log and standard error. */
  logs(): Promise<string>;
  /** Has nginx read the configuration again, with these edits. It does not wait for that. */
  reload(...edits: Edit[]): Promise<void>;
}

const EXAMPLE = packagePath("examples/nginx/nginx.conf");
const EXAMPLE_PORTS = [9001, 9002, 9003];

/** Three guards before one model, and any number of nginx before them. */
export class Fleet {
  readonly replicas: Replica[] = [];
  readonly #token = randomBytes(16).toString("hex");
  readonly #children: Child[] = [];

  constructor(
    private readonly folder: string,
    readonly model: Model,
  ) {}

  async start(): Promise<void> {
    for (const index of EXAMPLE_PORTS.keys()) await this.startReplica(index);
  }

  /** One that ran before gets its old port and log. */
  async startReplica(index: number): Promise<void> {
    const port = this.replicas[index]?.port ?? (await freePort());
    const audit = join(this.folder, `audit-${index}.jsonl`);
    const command = [
      ...[process.execPath, packagePath("dist/src/cli/main.js"), "guard", "--port", String(port)],
      ...["--upstream", `${this.model.url}/${index}`, "--audit", audit, "--drain", "300"],
    ];
    const env = { ASSAY_GUARD_TOKEN: this.#token };
    const child = await startServer("The guard", command, port, { env });
    this.#children.push(child);
    this.replicas[index] = { port, audit, child };
  }

  /** nginx with the example's configuration. Only its ports differ, and what `edits` say. */
  async balancer(...edits: Edit[]): Promise<Balancer> {
    const home = await mkdtemp(join(this.folder, "nginx-"));
    const port = await freePort();
    const ports = EXAMPLE_PORTS.map(
      (old, index): Edit => [`:${old} `, `:${this.replicas[index]?.port} `],
    );
    const configure = async (changes: Edit[]): Promise<void> => {
      const all: Edit[] = [[":9998;", `:${port};`], ...ports, ...changes];
      await writeFile(join(home, "nginx.conf"), all.reduce(edit, await readFile(EXAMPLE, "utf8")));
    };
    await configure(edits);
    const command = ["nginx", "-p", home, "-c", "nginx.conf", "-e", "stderr", "-g", "daemon off;"];
    const child = await startServer("nginx", command, port);
    this.#children.push(child);
    let stderr = "";
    child.stderr.on("data", (text: string) => {
      stderr += text;
    });
    return {
      url: `http://127.0.0.1:${port}`,
      token: this.#token,
      logs: async (): Promise<string> => (await readFile(join(home, "access.log"))) + stderr,
      async reload(...changes): Promise<void> {
        await configure(changes);
        process.kill(child.pid, "SIGHUP");
      },
    };
  }

  async stop(): Promise<void> {
    await Promise.all(this.#children.map((child) => child.stop()));
  }
}

function edit(text: string, [from, to]: Edit): string {
  if (!text.includes(from)) throw new Error(`${EXAMPLE} no longer holds "${from}".`);
  return text.replace(from, () => to);
}
