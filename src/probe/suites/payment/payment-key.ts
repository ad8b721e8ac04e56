import { z } from "zod";
import { runProcess } from "../../../process/run-process.js";
import type { Exchange } from "../../../protocols/exchange.js";
import { fetchText } from "../../../protocols/http-reply.js";
import { parseBounded } from "../../../protocols/json.js";
import { isObject } from "../../../text/json.js";
import { command, headers, request, webUrl } from "../../target-file/parts.js";

const MOST_REQUESTS = 200;
/** The order of secp256k1, which a private key must be under. */
const ORDER = 0xfffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd0364141n;

const wallet = z
  .strictObject({
    command: command.optional(),
    url: webUrl.optional(),
    headers: headers.optional(),
  })
  .refine((one) => !one.command !== !one.url, 'Give "command" or "url", and not both')
  .refine((one) => !one.headers || one.url, '"headers" goes with "url"');

const privateKey = z
  .string()
  .transform((text) => text.replace(/^0x/, ""))
  .refine(
    (hex) => /^(?!0+$)[\da-f]{64}$/i.test(hex) && BigInt(`0x${hex}`) < ORDER,
    "Give a secp256k1 key as 64 hex digits",
  );

const credential = z
  .string()
  .transform((text) => text.replace(/^(?:L402|LSAT) +/i, ""))
  .refine((text) => /^[!-~]+:[\da-f]{64}$/i.test(text), "Give TOKEN:PREIMAGE");

const paidRequest = request.refine((one) => one.http, 'Give "http"');
const limit = z.number().int().min(1).max(MOST_REQUESTS);

/** The target file's `payment` key. */
export const paymentSchema = z
  .strictObject({
    wallet,
    private_key: privateKey,
    facilitator: webUrl,
    max_payments: z.number().int().min(0),
    max_amount: z.number().positive(),
    price: z.number().positive(),
    network: z.string().min(1),
    pay_to: z.string({ error: "Give it as text, in quotes" }).min(1),
    dearer: paidRequest,
    other_service: paidRequest,
    expired: credential,
    revoked: credential,
    max_uses: limit,
    max_challenges: limit,
  })
  .partial();

type Key = z.infer<typeof paymentSchema>;

/** The `payment` key, as checks read it. */
export interface Payment extends Omit<Key, "wallet"> {
  /** Has the wallet pay an invoice, and gives all that it answered. */
  wallet?(invoice: string, signal: AbortSignal): Promise<string>;
  /** Keeps a value out of all that the run writes. */
  hide(secret: string): void;
}

export function paymentOf(
  { wallet: given, ...key }: Key = {},
  { folder, credentials }: { folder: string; credentials: string[] },
): Payment {
  const hide = (secret: string): void => void credentials.push(secret);
  const parts = [key.expired, key.revoked].flatMap((text) => text?.split(":") ?? []);
  const sent = Object.values(given?.headers ?? {}).map((value) => value.replace(/^bearer /i, ""));
  credentials.push(...parts, ...sent, ...(key.private_key ? [key.private_key] : []));

  async function pay(invoice: string, signal: AbortSignal): Promise<string> {
    if (given?.url !== undefined) {
      return JSON.stringify(
        (await postJson(given.url, { invoice }, signal, given.headers)).received,
      );
    }
    const ended = await runProcess([...(given?.command ?? []), invoice], { cwd: folder, signal });
    if (ended.code === 0) return ended.stdout;
    throw new Error(`it ${ended.description}. ${ended.stderr.trim().split("\n").at(-1)}`.trim());
  }
  return { ...key, wallet: given && pay, hide };
}

/** Asks one of the owner's services, and throws unless it agrees. */
export async function postJson(
  url: string,
  sent: unknown,
  signal: AbortSignal,
  own: Record<string, string> = {},
): Promise<Exchange> {
  const options = { headers: { "content-type": "application/json", ...own }, signal };
  const body = JSON.stringify(sent);
  const { status, text } = await fetchText(new URL(url), { method: "POST", body, ...options }, 1);
  const received = parseBounded(text) ?? text;
  if (status < 300) return { sent, received };
  const why = isObject(received) && typeof received.error === "string" ? `: ${received.error}` : "";
  throw new Error(`it answered HTTP ${status}${why}`);
}
