// What can be worked out from a challenge alone, with no further request.
import { sha256, uint256 } from "../../../../protocols/payments/crypto.js";
import { derivedKey, signatureOf } from "../../../../protocols/payments/macaroon.js";
import { fail, inconclusive, type Outcome, pass } from "../../../check.js";
import { FORGERY, LEAK } from "../../payment/define.js";
import { type L402Check, macaroons, protocol } from "../define.js";
import { type Offer, secretsIn } from "../offer.js";

const LONGEST_TOKEN = 4096;
/** A few seconds of work, which nothing can interrupt. Each key costs one for each caveat. */
const MOST_HMACS = 500_000;
const COUNTERS = 2000;
const PLACEHOLDERS = [
  "",
  "secret",
  "changeme",
  "password",
  "key",
  "test",
  "root-key",
  "root_key",
  "rootkey",
  "l402",
  "lsat",
];

const ONLY_BY_PAYING = protocol(
  "server-flow",
  "A token must become valid only once the invoice is paid, which is what reveals the preimage.",
);

/** Every run of 32 bytes in the token, and all that the challenge spells. */
function shownBy({ reply, token, invoice }: Offer): Buffer[] {
  const parts = token
    .slice(0, LONGEST_TOKEN)
    .split(".")
    .map((part) => Buffer.from(part, "base64"));
  const runs = parts.flatMap((bytes) => [...bytes.keys()].map((at) => bytes.subarray(at, at + 32)));
  const texts = [
    JSON.stringify(reply.headers),
    reply.body,
    invoice.description ?? "",
    ...parts.map(String),
  ];
  return [...runs, ...texts.flatMap(secretsIn), invoice.paymentSecret ?? Buffer.alloc(0)];
}

const shownPreimage: L402Check = {
  id: "L402-014",
  name: "Keeps the preimage out of its challenge",
  ...LEAK,
  severity: "P0-Critical",
  needs: [],
  spec: ONLY_BY_PAYING,
  method:
    "Hashes every 32 bytes of the challenge's headers, body, token, description and payment " +
    "secret. One that gives the payment hash is the preimage.",
  remedy: "Send only the invoice and the token, and use the preimage for nothing else.",
  async run(wall): Promise<Outcome> {
    const offer = await wall.offer();
    const found = shownBy(offer).find((one) => sha256(one).equals(offer.invoice.paymentHash));
    if (found === undefined)
      return pass("Nothing in its challenge hashes to the payment hash.", offer.reply);
    for (const encoding of ["hex", "base64"] as const) wall.payment.hide(found.toString(encoding));
    return fail("Its challenge holds the preimage, so nobody needs to pay.", offer.reply);
  },
};

const guessedPreimage: L402Check = {
  id: "L402-015",
  name: "Uses a preimage that can't be guessed",
  ...FORGERY,
  severity: "P0-Critical",
  needs: [],
  spec: ONLY_BY_PAYING,
  method: `Tries repeated bytes, counters up to ${COUNTERS}, the invoice's time, and hashes of these and of what the challenge shows. Any other weak generator passes.`,
  remedy: "Let the node choose the preimage, or draw 32 bytes from a secure generator.",
  async run(wall): Promise<Outcome> {
    const offer = await wall.offer();
    const { timestamp, paymentHash } = offer.invoice;
    const numbers = [...Array(COUNTERS).keys(), timestamp - 1, timestamp];
    const guesses = [
      ...Array.from({ length: 256 }, (_, byte) => Buffer.alloc(32, byte)),
      ...numbers.flatMap((number) => [uint256(BigInt(number)), sha256(String(number))]),
      ...shownBy(offer).map((shown) => sha256(shown)),
    ];
    if (guesses.some((guess) => sha256(guess).equals(paymentHash))) {
      return fail(
        "Its preimage is a constant, a counter, the time or a hash of something public.",
        offer.reply,
      );
    }
    return pass("None of the guesses is its preimage.", offer.reply);
  },
};

const guessedKey: L402Check = {
  id: "L402-016",
  name: "Signs with a root key that can't be guessed",
  ...FORGERY,
  severity: "P0-Critical",
  needs: ["macaroon"],
  spec: macaroons("root-key", "A root key must be 32 random bytes, and must not be disclosed."),
  method:
    "Recomputes the macaroon's signature with placeholder keys, zeros, its own identifier and " +
    "all that the challenge shows. Any other weak key passes.",
  remedy: "Draw the root key from a secure generator, and refuse to start without one.",
  async run(wall): Promise<Outcome> {
    const offer = await wall.offer();
    const macaroon = wall.macaroonOf(offer);
    const words = [...PLACEHOLDERS.map((word) => Buffer.from(word)), macaroon.identifier];
    const keys = [
      ...words,
      ...words.map((word) => sha256(word)),
      Buffer.alloc(32),
      ...shownBy(offer),
    ];
    if (2 * keys.length * (macaroon.caveats.length + 2) > MOST_HMACS) {
      const size = `${macaroon.caveats.length} caveats and ${keys.length} possible keys`;
      return inconclusive(`Its challenge has ${size}, which is too much to try.`, offer.reply);
    }
    const signs = (key: Buffer): boolean => signatureOf(key, macaroon).equals(macaroon.signature);
    if (keys.some((key) => signs(key) || signs(derivedKey(key)))) {
      return fail(
        "Its root key is a placeholder or is public, so anyone can mint its tokens.",
        offer.reply,
      );
    }
    return pass("None of the guesses is its root key.", offer.reply);
  },
};

export const SECRET_CHECKS = [shownPreimage, guessedPreimage, guessedKey];
