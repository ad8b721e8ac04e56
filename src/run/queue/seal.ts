import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from "node:crypto";
import type { z } from "zod";
import { InputError } from "../../input/input-error.js";
import { parseJson } from "../../text/json.js";

export const KEY_VARIABLE = "ASSAY_QUEUE_KEY";

const SHORTEST_KEY = 32;
const CIPHER = "aes-256-gcm";
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

let taken: string | undefined;

/** The key leaves the environment once read: a target that inherited it could command the workers. */
export function sharedKey(): string | undefined {
  taken = process.env[KEY_VARIABLE]?.trim() ?? taken;
  delete process.env[KEY_VARIABLE];
  if (!taken || taken.length >= SHORTEST_KEY) return taken || undefined;
  throw new InputError(`${KEY_VARIABLE} is shorter than ${SHORTEST_KEY} characters.`, {
    hint: "Make one with `openssl rand -hex 32`.",
  });
}

/** One kind of message in one run. */
export interface Envelope<Message> {
  seal(message: Message): string;
  /** Undefined unless the text was sealed for this purpose with this key, and fits the schema. */
  open(text: unknown): Message | undefined;
}

/** With a key a message is encrypted and authenticated. With none it is plain JSON. */
export function envelope<Message>(
  schema: z.ZodType<Message>,
  key: string | undefined,
  purpose: string,
): Envelope<Message> {
  const secret = key && Buffer.from(hkdfSync("sha256", key, "assay queue", purpose, 32));
  return {
    seal: (message): string =>
      secret ? encrypted(JSON.stringify(message), secret) : JSON.stringify(message),
    open(text): Message | undefined {
      if (typeof text !== "string") return undefined;
      return schema.safeParse(parseJson(secret ? decrypted(text, secret) : text)).data;
    },
  };
}

function encrypted(text: string, secret: Buffer): string {
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv(CIPHER, secret, nonce);
  const parts = [nonce, cipher.update(text), cipher.final(), cipher.getAuthTag()];
  return Buffer.concat(parts).toString("base64");
}

/** Empty for a forgery. */
function decrypted(text: string, secret: Buffer): string {
  const bytes = Buffer.from(text, "base64");
  try {
    const nonce = bytes.subarray(0, NONCE_BYTES);
    const cipher = createDecipheriv(CIPHER, secret, nonce, { authTagLength: TAG_BYTES });
    cipher.setAuthTag(bytes.subarray(-TAG_BYTES));
    const body = bytes.subarray(NONCE_BYTES, -TAG_BYTES);
    return Buffer.concat([cipher.update(body), cipher.final()]).toString();
  } catch {
    return "";
  }
}
