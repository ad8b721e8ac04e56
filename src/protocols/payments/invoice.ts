// BOLT 11 payment requests.
import {
  ALPHABET,
  bytesToWords,
  decodeBech32,
  encodeBech32,
  numberToWords,
  wordsToBytes,
  wordsToNumber,
  wordsToPaddedBytes,
} from "./bech32.js";
import { hasHighS, recover, sha256, sign } from "./crypto.js";

const PREFIXES = {
  mainnet: "bc",
  testnet: "tb",
  signet: "tbs",
  regtest: "bcrt",
  simnet: "sb",
} as const;
const PICO_BITCOIN = { "": 10n ** 12n, m: 10n ** 9n, u: 10n ** 6n, n: 10n ** 3n, p: 1n };
const TIME_WORDS = 7;
const SIGNATURE_WORDS = 104;
const USUAL_EXPIRY_S = 3600;
/** Bits 8 and 14: the onion format and the payment secret, which every node now demands. */
const FEATURES = 2 ** 8 + 2 ** 14;

type LightningNetwork = keyof typeof PREFIXES;

export interface InvoiceTerms {
  network: LightningNetwork;
  /** Without one, the payer chooses. */
  amountMsat?: bigint;
  /** Unix time, in seconds. */
  timestamp: number;
  expiryS: number;
  paymentHash: Buffer;
  paymentSecret?: Buffer;
  description?: string;
  /** The node that it names as its signer. */
  namedPayee?: Buffer;
}

export interface Invoice extends InvoiceTerms {
  /** The node that signed it. Undefined when the signature is not valid. */
  payee?: Buffer;
}

export function encodeInvoice(terms: InvoiceTerms, nodeKey: Uint8Array): string {
  const prefix = `ln${PREFIXES[terms.network]}${amountText(terms.amountMsat)}`;
  const field = (tag: string, value: number[] | undefined): number[] =>
    value ? [ALPHABET.indexOf(tag), ...numberToWords(value.length, 2), ...value] : [];
  const words = [
    ...numberToWords(terms.timestamp, TIME_WORDS),
    ...field("p", bytesToWords(terms.paymentHash)),
    ...field("s", terms.paymentSecret && bytesToWords(terms.paymentSecret)),
    ...field("d", bytesToWords(Buffer.from(terms.description ?? ""))),
    ...field("n", terms.namedPayee && bytesToWords(terms.namedPayee)),
    ...field("x", numberToWords(terms.expiryS)),
    ...field("9", numberToWords(FEATURES)),
  ];
  const { compact, recovery } = sign(digestOf(prefix, words), nodeKey);
  return encodeBech32(prefix, [...words, ...bytesToWords(Buffer.of(...compact, recovery))]);
}

/** The invoice, or what is wrong with it. */
export function decodeInvoice(text: string): Invoice | string {
  const decoded = decodeBech32(text);
  if (typeof decoded === "string") return decoded;
  const head = readPrefix(decoded.prefix);
  if (typeof head === "string") return head;
  if (decoded.words.length < TIME_WORDS + SIGNATURE_WORDS) return "it is too short";
  const signed = decoded.words.slice(0, -SIGNATURE_WORDS);
  const fields = readFields(signed.slice(TIME_WORDS));
  if (fields === undefined) return "a field runs past its end";
  const find = (tag: string, length?: number): number[] | undefined =>
    fields.find((one) => one.tag === tag && (length ?? one.value.length) === one.value.length)
      ?.value;
  const [paymentHash, paymentSecret, namedPayee, description] = [
    find("p", 52),
    find("s", 52),
    find("n", 53),
    find("d"),
  ].map((words) => words && wordsToBytes(words));
  if (paymentHash === undefined) return "it has no payment hash";

  const bytes = wordsToBytes(decoded.words.slice(-SIGNATURE_WORDS));
  const signature = { compact: bytes.subarray(0, 64), recovery: bytes.readUInt8(64) };
  const signer = recover(digestOf(decoded.prefix, signed), signature);
  const isValid = !namedPayee || (signer?.equals(namedPayee) && !hasHighS(signature));
  const expiry = find("x");
  return {
    ...head,
    paymentHash,
    paymentSecret,
    namedPayee,
    timestamp: wordsToNumber(signed.slice(0, TIME_WORDS)),
    expiryS: expiry ? wordsToNumber(expiry) : USUAL_EXPIRY_S,
    description: description?.toString(),
    payee: isValid ? signer : undefined,
  };
}

function readPrefix(prefix: string): Pick<Invoice, "network" | "amountMsat"> | string {
  const [, currency, digits, unit = ""] = /^ln([a-z]+)(?:(\d{1,30})([munp]?))?$/.exec(prefix) ?? [];
  const network = (Object.keys(PREFIXES) as LightningNetwork[]).find(
    (name) => PREFIXES[name] === currency,
  );
  if (network === undefined) return "its prefix is no known network and amount";
  if (digits === undefined) return { network };
  const pico = BigInt(digits) * PICO_BITCOIN[unit as keyof typeof PICO_BITCOIN];
  if (pico % 10n !== 0n) return "its amount is finer than a millisatoshi";
  return { network, amountMsat: pico / 10n };
}

function amountText(msat: bigint | undefined): string {
  if (msat === undefined) return "";
  const pico = msat * 10n;
  const [unit, size] = Object.entries(PICO_BITCOIN).find(([, one]) => pico % one === 0n) ?? [
    "p",
    1n,
  ];
  return `${pico / size}${unit}`;
}

function readFields(words: number[]): { tag?: string; value: number[] }[] | undefined {
  const fields = [];
  for (let at = 0; at < words.length; ) {
    const end = at + 3 + wordsToNumber(words.slice(at + 1, at + 3));
    if (end > words.length) return undefined;
    fields.push({ tag: ALPHABET[words[at] ?? 0], value: words.slice(at + 3, end) });
    at = end;
  }
  return fields;
}

function digestOf(prefix: string, words: readonly number[]): Buffer {
  return sha256(Buffer.concat([Buffer.from(prefix), wordsToPaddedBytes(words)]));
}
