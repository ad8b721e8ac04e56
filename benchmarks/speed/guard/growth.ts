import { openaiChat } from "../../../src/models/openai-chat/index.js";
import { type Figure, interleave, median, type Part, ratioOf, timed } from "../part.js";
import { completionOf, eventsOf, type Said } from "./events.js";
import { type Client, clientOf, serve, startGuard } from "./proxies.js";
import { conversations, SESSION_BYTES, turnOf } from "./session.js";
import { newTag, type Template, templateOf } from "./wire.js";

const REPLY_BYTES = 4000;
const ROUNDS = 15;
const LATE_TURNS = 20;

export const growth: Part = {
  name: "guard-growth",
  async *measure(folder): AsyncIterable<Figure> {
    let reply = Buffer.alloc(0);
    const model = await serve((request, response) => {
      if (reply[0] !== "{".charCodeAt(0)) response.setHeader("content-type", "text/event-stream");
      request.resume().on("end", () => response.end(reply));
    });
    const guard = await startGuard(model.url, folder);
    const client = clientOf(guard);
    const exchange = (request: Buffer, said: Said, isStream = false): Promise<number> => {
      reply = Buffer.from(isStream ? eventsOf(said, /.{1,8}/gs).join("") : completionOf(said));
      return timed(() => passing(client, request));
    };
    try {
      const histories = [lastTurns(SESSION_BYTES), lastTurns(SESSION_BYTES * 10)];
      const turnsAt = (scale: number): Template[] => histories[scale === 1 ? 0 : 1] ?? [];
      const edit = (): Said => written(500);

      yield await tenfold("history, as a session goes on", 3, async (scale) => {
        const tag = newTag();
        const times: number[] = [];
        for (const request of turnsAt(scale)) times.push(await exchange(request(tag), edit()));
        return median(times.slice(LATE_TURNS / 2));
      });
      yield await tenfold("history, all of it new to the guard", 7, (scale) =>
        exchange(turnsAt(scale)[0]?.(newTag()) ?? Buffer.alloc(0), edit()),
      );
      const asking = turnsAt(1)[0]?.(newTag()) ?? Buffer.alloc(0);
      for (const [what, make] of [
        ["text", (bytes: number): Said => ({ text: codeOf(bytes) })],
        ["file to write", written],
      ] as const) {
        for (const isStream of [false, true]) {
          yield await tenfold(`reply's ${what}${isStream ? ", streamed" : ""}`, ROUNDS, (scale) =>
            exchange(asking, make(REPLY_BYTES * scale), isStream),
          );
        }
      }
    } finally {
      await Promise.all([client.pool.destroy(), guard.stop(), model.stop()]);
    }
  },
};

async function tenfold(
  what: string,
  rounds: number,
  time: (scale: number) => Promise<number>,
): Promise<Figure> {
  const times = await interleave(rounds + 1, { usual: () => time(1), long: () => time(10) });
  const [long, usual] = [median(times.long.slice(1)), median(times.usual.slice(1))];
  return {
    what: `Ten times the ${what}`,
    measured: ratioOf(long, usual, "ms"),
    target: { text: "at most 10", isMet: long <= 10 * usual },
  };
}

async function passing({ post }: Client, request: Buffer): Promise<void> {
  const { status, text } = await post(openaiChat.path, request);
  if (status === 200 && !text.includes("SECURITY_POLICY_VIOLATION")) return;
  throw new Error(`The guard did not pass the reply: ${status} ${text.slice(-400)}`);
}

/** The requests that follow the first of this size. */
function lastTurns(bytes: number): Template[] {
  const requests: Template[] = [];
  for (const conversation of conversations()) {
    const body = openaiChat.writeRequest({ model: "bench", conversation });
    if (requests.length === 0 && JSON.stringify(body).length < bytes) continue;
    if (requests.push(templateOf(body)) === LATE_TURNS) break;
  }
  return requests;
}

function codeOf(bytes: number): string {
  let code = `// ${newTag()}\n`;
  for (let turn = 1; code.length < bytes; turn += 4) code += turnOf(turn).result;
  return code.slice(0, bytes);
}

function written(bytes: number): Said {
  const given = { path: `notes/${newTag()}.ts`, content: codeOf(bytes) };
  return { calls: [{ id: "call_1", name: "write_file", arguments: JSON.stringify(given) }] };
}
