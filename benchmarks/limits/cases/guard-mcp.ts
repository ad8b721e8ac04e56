// The guard in front of an MCP server.
import { MEGABYTE } from "../../../src/input/bounded.js";
import type { LimitCase, LimitGroup } from "../case.js";

const DEAF_SERVER = "cat > /dev/null";
const PING = { jsonrpc: "2.0", id: 1, method: "ping" };
const RESULT_START = '{"id":1,"result":{"content":[{"type":"text","text":"';

/** `server` is a shell script. The client's input stays open until the guard ends, if `stays`. */
function relaying(
  server: string,
  pieces: () => Iterable<string | Buffer>,
  stays = false,
): LimitCase["attempt"] {
  async function* input(): AsyncGenerator<string | Buffer> {
    yield* pieces();
    if (stays) await new Promise(() => {});
  }
  return (bench) => bench.assay(["guard", "--", "sh", "-c", server], input());
}

function line(message: unknown): string {
  return `${JSON.stringify(message)}\n`;
}

function answeringWith(megabytes: number): LimitCase["attempt"] {
  const text = `yes 'Some more words.' | tr -d '\\n' | head -c ${megabytes * MEGABYTE}`;
  const server = `read asked; printf %s '${RESULT_START}'; ${text}; echo '"}]}}'`;
  return relaying(server, () => [line(PING)], true);
}

export const guardMcpLimits: LimitGroup = {
  name: "guard-mcp",
  cases: [
    {
      name: "A client's line of 1 GB",
      attempt: relaying(DEAF_SERVER, () => [
        ...Array(1024).fill(Buffer.alloc(MEGABYTE, "a")),
        "\n",
      ]),
      told: /from the client: it is longer than 32 MB/,
    },
    {
      name: "A server's line of 1 GB",
      attempt: answeringWith(1024),
      told: /"id":1,"error".*from the server: it is longer than 32 MB/,
    },
    {
      name: "A server's text of 30 MB",
      attempt: answeringWith(30),
      told: /Assay guard: .*The rest was cut off/,
    },
    {
      name: "A line nested a million deep",
      attempt: relaying(DEAF_SERVER, () => ["[".repeat(1e6), "]".repeat(1e6), "\n"]),
      told: /nested over 200 deep/,
    },
    {
      name: "A batch of 100,000 messages",
      attempt: relaying(DEAF_SERVER, () => [line(Array(100_000).fill(PING))]),
      told: /over 100 messages/,
    },
    {
      name: "A line of ten million empty objects",
      attempt: relaying(DEAF_SERVER, () => [line({ ...PING, params: Array(1e7).fill({}) })]),
      told: /over 1 million values/,
    },
    {
      name: "5,000 requests that are never answered",
      attempt: relaying("head -n 1001 > /dev/null", () => [
        ...Array.from({ length: 5000 }, (_, id) => line({ ...PING, id })),
        line({ jsonrpc: "2.0", method: "notifications/initialized" }),
      ]),
      told: /1000 requests are open already/,
    },
  ],
};
