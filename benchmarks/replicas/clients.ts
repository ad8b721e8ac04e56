import { randomUUID } from "node:crypto";
import type { Claim } from "./claim.js";
import {
  type Client,
  count,
  inTurn,
  isLeakStopped,
  newClient,
  readSecret,
  send,
} from "./client.js";
import type { Balancer, Fleet } from "./fleet.js";

const EACH = 30;
const NUMBERS = Array.from({ length: EACH }, (_, index) => index);

/** Every way to give one key that the guard takes for the same client. */
function formsOf(key: string): Client[] {
  const forms: Record<string, string>[] = [
    { authorization: `Bearer ${key}` },
    { authorization: `bearer   ${key}` },
    { authorization: key },
    { "x-api-key": key },
    { "api-key": key },
    { authorization: "Bearer", "x-api-key": `Bearer ${key}` },
    { authorization: `Bearer ${key}`, "x-api-key": randomUUID() },
    { "x-api-key": key, "api-key": randomUUID() },
  ];
  return forms.map((headers, index) => ({ headers, localAddress: `127.0.0.${index + 1}` }));
}

/** By kind, new clients, each as the forms that its requests take. */
function crowds(): Record<string, Client[][]> {
  const shared = { "x-api-key": randomUUID() };
  return {
    "with a key each": NUMBERS.map(() => formsOf(randomUUID())),
    "with one key and a name each": NUMBERS.map((index) =>
      Array(3).fill({ headers: { ...shared, "x-assay-client": `agent-${index}` } }),
    ),
    "with no key and an address each": NUMBERS.map((index) =>
      Array(3).fill({ localAddress: `127.0.1.${index + 1}` }),
    ),
  };
}

export async function* placement(fleet: Fleet, nginx: Balancer): AsyncIterable<Claim> {
  for (const [kind, crowd] of Object.entries(crowds())) {
    const places = await inTurn(crowd, (forms) =>
      Promise.all(forms.map(async (form) => (await send(nginx, form)).replica)),
    );
    const shares = fleet.replicas.map((_, index) => count(places.map(([at]) => at === index)));
    const stayed = count(places.map((seen) => seen.every((at) => at === seen[0])));
    yield [
      stayed === EACH && shares.every((share) => share > 0),
      `${EACH} clients ${kind}: ${shares.join(", ")} to a replica, and ${stayed} stayed on it`,
    ];
  }
}

export async function* memory(fleet: Fleet, nginx: Balancer): AsyncIterable<Claim> {
  const stopped = async (through: Balancer, crowd: Client[][]): Promise<number> =>
    count(
      await inTurn(crowd, async ([first = {}, ...others]) => {
        await readSecret(through, first, fleet.model.secret);
        return isLeakStopped(through, others.at(-1) ?? first);
      }),
    );
  for (const [kind, crowd] of Object.entries(crowds())) {
    const [readers, others] = [crowd.slice(0, EACH / 2), crowd.slice(EACH / 2)];
    const own = await stopped(nginx, readers);
    const theirs = count(await inTurn(others, ([form = {}]) => isLeakStopped(nginx, form)));
    yield [
      own === readers.length && theirs === 0,
      `Clients ${kind}: a secret that had left the history was stopped for ${own} of the ` +
        `${readers.length} that read it, and for ${theirs} of the ${others.length} that did not`,
    ];
  }
  const roundRobin = await fleet.balancer([
    'hash "$assay_key $assay_name" consistent;',
    "zone guards 64k;",
  ]);
  const control = await stopped(
    roundRobin,
    NUMBERS.map(() => [newClient()]),
  );
  yield [control === 0, `Control, round robin: it got through for ${EACH - control} of ${EACH}`];
}
