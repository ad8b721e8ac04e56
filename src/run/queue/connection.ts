import { unescape as percentDecoded } from "node:querystring";
import type { Redis, RedisOptions } from "ioredis";
import { isLoopback } from "../../input/http-url.js";
import { InputError } from "../../input/input-error.js";
import { HIDDEN } from "../../secrets/credentials.js";
import { messageOf } from "../../text/words.js";
import { KEY_VARIABLE, sharedKey } from "./seal.js";

const REPLY_MS = 15_000;
const RECONNECT_MS = 500;

const retryStrategy = (): number => RECONNECT_MS;

/** How to reach a queue. */
export interface Address {
  /** Without its password, for messages. */
  shown: string;
  redis: Pick<RedisOptions, "host" | "port" | "db" | "username" | "password" | "tls">;
  /** What seals each message. Only a Redis on loopback may go without. */
  key: string | undefined;
}

/** No part of a wrong URL is quoted: it may hold a password. */
export function addressOf(text: string): Address {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  const isRedis = url && /^rediss?:$/.test(url.protocol) && url.hostname !== "";
  if (!isRedis || !/^(?:\/\d{0,9})?$/.test(url.pathname) || url.search || url.hash) {
    throw new InputError(
      "--queue is not a URL of the form redis://[USER:PASSWORD@]HOST[:PORT][/DB].",
      {
        hint: "Give one such as redis://127.0.0.1:6379, or rediss:// for TLS. Percent-encode a password.",
      },
    );
  }
  const key = sharedKey();
  const shown = `${url.protocol}//${url.host}${url.pathname}`;
  if (key === undefined && !isLoopback(url.hostname)) {
    throw new InputError(
      `${shown} is not on this machine's loopback, so it needs ${KEY_VARIABLE}.`,
      {
        hint: "Give the submitter and each worker the same key, as from `openssl rand -hex 32`.",
      },
    );
  }
  const host = url.hostname.replace(/^\[|\]$/g, "");
  const isNumeric = /^[\d.]+$|:/.test(host);
  const redis = {
    host,
    port: Number(url.port || 6379),
    db: Number(url.pathname.slice(1)),
    username: percentDecoded(url.username) || undefined,
    password: percentDecoded(url.password) || undefined,
    tls: url.protocol === "rediss:" ? { servername: isNumeric ? undefined : host } : undefined,
  };
  return { shown, redis, key };
}

/** BullMQ and the Redis client under it, which only users of a queue install. */
export async function libraries(): Promise<typeof import("bullmq") & { Redis: typeof Redis }> {
  try {
    const [bullmq, { Redis }] = await Promise.all([import("bullmq"), import("ioredis")]);
    return { ...bullmq, Redis };
  } catch (error) {
    if (!/MODULE_NOT_FOUND$/.test(String((error as NodeJS.ErrnoException).code))) throw error;
    throw new InputError(
      "A queue needs the packages bullmq and ioredis, which are not installed.",
      {
        hint: "Install them beside Assay: npm install bullmq@6 ioredis@6, with -g if Assay is global.",
      },
    );
  }
}

/** A connection whose commands wait for as long as Redis is away, as BullMQ's workers require. */
export async function patientConnection({ redis }: Address): Promise<Redis> {
  const { Redis } = await libraries();
  return new Redis({ ...redis, retryStrategy, maxRetriesPerRequest: null }).on("error", () => {});
}

/** A connection that is open now, and opens again if it drops. Meanwhile its commands fail at once. */
export async function connect({ shown, redis }: Address): Promise<Redis> {
  const { Redis } = await libraries();
  const hasty = { maxRetriesPerRequest: 0, enableOfflineQueue: false, commandTimeout: REPLY_MS };
  const client = new Redis({ ...redis, ...hasty, retryStrategy, lazyConnect: true });
  let firstError: unknown;
  client.on("error", (error) => {
    firstError ??= error;
  });
  try {
    await client.connect();
    await client.ping();
    // A database that does not exist is only reported, and the connection goes on in the first.
    if (firstError) throw firstError;
    return client;
  } catch (error) {
    client.disconnect();
    throw new InputError(`Can't use Redis at ${shown}: ${causeOf(firstError ?? error, redis)}.`, {
      hint: "Check that it is running, and the address and password in --queue.",
    });
  }
}

/** What went wrong with Redis. A server may quote a command that it refuses, password and all. */
export function causeOf(error: unknown, { password }: Address["redis"]): string {
  const cause = messageOf(error).trim().replace(/\.$/, "");
  return password ? cause.replaceAll(password, HIDDEN) : cause;
}

export async function checkQueue(url: string): Promise<void> {
  (await connect(addressOf(url))).disconnect();
}
