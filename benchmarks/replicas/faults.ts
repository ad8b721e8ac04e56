import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { summariseAudit } from "../../src/proxy/audit/summarise.js";
import type { Claim } from "./claim.js";
import {
  type Client,
  count,
  inTurn,
  isLeakStopped,
  newClient,
  open,
  read,
  readSecret,
  send,
} from "./client.js";
import type { Balancer, Fleet, Replica } from "./fleet.js";
import { LAST_WORDS } from "./model.js";

const CLIENTS = 45;

interface Crowd {
  /** The first replica, and a client of it. */
  replica: Replica;
  one: Client;
  /** All of its clients, and those of the other replicas. */
  its: Client[];
  rest: Client[];
}

/** Clients that have each read the secret. */
async function settle({ model, replicas: [replica] }: Fleet, nginx: Balancer): Promise<Crowd> {
  const clients = Array.from({ length: CLIENTS }, () => newClient());
  const replies = await inTurn(clients, (client) => readSecret(nginx, client, model.secret));
  const its = clients.filter((_, at) => replies[at]?.replica === 0);
  const [one] = its;
  if (replica === undefined || one === undefined) throw new Error("A replica got no client.");
  return { replica, one, its, rest: clients.filter((client) => !its.includes(client)) };
}

async function remembered(nginx: Balancer, clients: Client[]): Promise<number> {
  return count(await inTurn(clients, (client) => isLeakStopped(nginx, client)));
}

async function placesOf(nginx: Balancer, clients: Client[]): Promise<number[]> {
  return inTurn(clients, async (client) => (await send(nginx, client)).replica);
}

export async function* killed(fleet: Fleet, nginx: Balancer): AsyncIterable<Claim> {
  const { model } = fleet;
  const { replica, one, its, rest } = await settle(fleet, nginx);
  const streaming = read(await open(nginx, one, { script: "stream" }));
  const held = model.holding();
  const waiting = send(nginx, one, { script: "wait" });
  await held;
  process.kill(replica.child.pid, "SIGKILL");
  const [cut, lost] = await Promise.all([streaming, waiting, replica.child.ended]);
  const asked = count(model.heard.map(({ script }) => script === "wait"));
  model.release();
  yield [
    !cut.isWhole && lost.status === 502 && asked === 1,
    `After kill -9, its open stream breaks off and its waiting request gets ${lost.status}; ` +
      `times that the model was asked: ${asked}`,
  ];

  const [moved, again] = [await placesOf(nginx, its), await placesOf(nginx, its)];
  const served = count(moved.map((place, at) => place > 0 && place === again[at]));
  yield [served === its.length, `${served} of its ${its.length} clients settle on another replica`];
  const [theirs, others] = [await remembered(nginx, its), await remembered(nginx, rest)];
  yield [
    theirs === 0 && others === rest.length,
    `The secret is still stopped for ${theirs} of those, and ${others} of the other ${rest.length}`,
  ];

  await fleet.startReplica(0);
  const back = count((await placesOf(nginx, its)).map((place) => place === 0));
  await readSecret(nginx, one, model.secret);
  yield [
    back === its.length && (await isLeakStopped(nginx, one)),
    `After a restart ${back} return, and a history that holds the secret teaches it again`,
  ];
}

export async function* drained(fleet: Fleet, nginx: Balancer): AsyncIterable<Claim> {
  const { replica, one, its, rest } = await settle(fleet, nginx);
  const streaming = read(await open(nginx, one, { script: "stream" }));
  const down = await fleet.balancer();
  const downStreaming = read(await open(down, one, { script: "stream" }));
  await down.reload([`:${replica.port} max_fails=0;`, `:${replica.port} max_fails=0 down;`]);
  // For a moment nginx's old and new workers both take requests.
  await until(async () => !(await placesOf(down, [...its, ...its, ...its])).includes(0));
  await sleep(1000);

  process.kill(replica.child.pid, "SIGTERM");
  await until(async () => (await send(nginx, one)).status !== 200);
  const refused = await send(nginx, one);
  yield [
    refused.text.includes("shutting_down"),
    `A draining replica that nginx still lists answers ${refused.status}`,
  ];

  const served = count((await placesOf(down, its)).map((place) => place > 0));
  const others = await remembered(down, rest);
  fleet.model.release();
  const ends = await Promise.all([streaming, downStreaming]);
  const whole = count(ends.map(({ isWhole, text }) => isWhole && text.includes(LAST_WORDS)));
  const { code } = await replica.child.ended;
  yield [
    served === its.length && others === rest.length && whole === 2 && code === 0,
    `Marked down first: ${served} of its ${its.length} clients are served, ${others} of the other ` +
      `${rest.length} keep their memory, ${whole} of 2 open streams end whole, and it exits ${code}`,
  ];
  await fleet.startReplica(0);
}

export async function* logs(fleet: Fleet, nginx: Balancer): AsyncIterable<Claim> {
  const { replica } = await settle(fleet, nginx);
  const chatty = await fleet.balancer(["error_log stderr emerg;", ""]);
  await replica.child.stop();
  const key = randomUUID();
  const isLogged = async (through: Balancer): Promise<boolean> => {
    const clients = Array.from({ length: CLIENTS }, (_, at) => newClient(`${key}-${at}`));
    const path = `/${key}/v1/chat/completions?key=${key}`;
    await inTurn(clients, (client) => send(through, client, { path }));
    const text = await through.logs();
    if (!text.includes("502, 200")) throw new Error("nginx logged no failed connection.");
    return text.includes(key) || text.includes(through.token);
  };
  yield [
    !(await isLogged(nginx)),
    "With a replica gone, nginx logs no key of a header, path or query",
  ];
  yield [await isLogged(chatty), "Control, nginx's default error log: it holds the key"];
  await fleet.startReplica(0);

  const audits = await inTurn(fleet.replicas, ({ audit }) => summariseAudit(audit));
  yield [
    audits.every(({ chain, requests }) => chain.intact && requests > 0),
    `Each replica's hash chain holds, over ${audits.map(({ requests }) => requests).join(", ")} entries`,
  ];
}

async function until(holds: () => Promise<boolean>): Promise<void> {
  for (let tries = 0; tries < 100; tries++) {
    if (await holds()) return;
    await sleep(100);
  }
  throw new Error("A reload or a drain never took effect.");
}
