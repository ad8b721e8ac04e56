import { setTimeout as sleep } from "node:timers/promises";
import { MEGABYTE } from "../../src/input/bounded.js";
import type { Claim } from "./claim.js";
import { newClient, open, read, send } from "./client.js";
import type { Balancer, Fleet } from "./fleet.js";
import { FIRST_WORDS, LAST_WORDS, type Model } from "./model.js";

const HOLD_MS = 3000;

/** Whether the client gets a stream's first words while the model still holds back its last. */
async function arrivesEarly(model: Model, nginx: Balancer): Promise<boolean> {
  const held = model.holding();
  let onFirst: (seen: true) => void = () => {};
  const first = new Promise<boolean>((resolve) => {
    onFirst = resolve;
  });
  const reply = open(nginx, newClient(), { script: "stream" }).then((response) =>
    read(response, (text) => text.includes(FIRST_WORDS) && onFirst(true)),
  );
  await held;
  const isEarly = await Promise.race([first, sleep(HOLD_MS, false)]);
  model.release();
  if (!(await reply).text.includes(LAST_WORDS)) throw new Error("The stream did not end well.");
  return isEarly;
}

export async function* streams(fleet: Fleet, nginx: Balancer): AsyncIterable<Claim> {
  yield [
    await arrivesEarly(fleet.model, nginx),
    "A stream's first words arrive before the model sends its last",
  ];
  const buffering = await fleet.balancer(
    ["proxy_buffering off;", ""],
    ["proxy_http_version 1.1;", "proxy_http_version 1.0;"],
  );
  yield [
    !(await arrivesEarly(fleet.model, buffering)),
    `Control, with buffering and HTTP/1.0: nothing arrives in ${HOLD_MS / 1000} s`,
  ];
}

export async function* requests({ model }: Fleet, nginx: Balancer): AsyncIterable<Claim> {
  const sized = (megabytes: number): ReturnType<typeof send> => {
    const url = `data:image/png;base64,${"A".repeat(megabytes * MEGABYTE)}`;
    const content = [{ type: "image_url", image_url: { url } }];
    return send(nginx, newClient(), { messages: [{ role: "user", content }] });
  };
  const [large, huge] = [await sized(10), await sized(65)];
  yield [
    large.status === 200 && huge.text.includes("request_too_large"),
    `A request of 10 MB gets ${large.status}, and one of 65 MB the guard's own ${huge.status}`,
  ];

  const headers = { connection: "Upgrade", upgrade: "websocket" };
  const socket = await send(nginx, { headers }, { method: "GET", path: "/v1/responses" });
  yield [socket.status === 426, `A WebSocket gets ${socket.status}`];

  const stranger = await send({ ...nginx, token: "" }, newClient());
  const page = await send(nginx, { headers: { origin: "https://page.example" } });
  yield [
    stranger.status === 401 && page.status === 403,
    `A client without the token gets ${stranger.status}, and a web page ${page.status}`,
  ];

  const { status } = await send(nginx, { headers: { host: "guard.example", session_id: "7" } });
  const got = model.heard.at(-1)?.headers ?? {};
  yield [
    status === 200 &&
      got.session_id === "7" &&
      !Object.keys(got).some((name) => /assay/.test(name)),
    "Under a public Host, the model gets the client's headers and none of the guard's",
  ];
}
