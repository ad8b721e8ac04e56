import { randomBytes } from "node:crypto";
import { newKey, publicKeyOf, sha256 } from "../../src/protocols/payments/crypto.js";
import { encodeInvoice, type InvoiceTerms } from "../../src/protocols/payments/invoice.js";
import { encodeIdentifier, tokenOf } from "../../src/protocols/payments/l402.js";
import { mint } from "../../src/protocols/payments/macaroon.js";
import type { Good } from "../paywall/shop.js";
import type { Flaw } from "./flaws.js";

const HOUR_S = 3600;

interface Sale {
  token: string;
  invoice: string;
}

/** Mints macaroons, and is its own regtest node, so that it can also get an invoice wrong. */
export class Minter {
  readonly nodeKey = newKey();
  /** By identifier, in hex. */
  readonly rootKeys = new Map<string, Buffer>();
  /** By invoice. */
  readonly preimages = new Map<string, string>();
  private readonly onlyPreimage = randomBytes(32);

  constructor(private readonly flaw?: Flaw) {}

  sell(good: Good, sats = good.price, lifeS = HOUR_S): Sale & { preimage: string } {
    const { flaw } = this;
    const now = Math.floor(Date.now() / 1000);
    const weak = flaw === "preimage from clock" ? sha256(String(now)) : undefined;
    const preimage = flaw === "one invoice" ? this.onlyPreimage : (weak ?? randomBytes(32));
    const invoice = this.invoiceFor(sha256(preimage), sats, now);

    const fixedId = flaw === "one token id" ? Buffer.alloc(32) : undefined;
    const tokenId = flaw === "preimage as token id" ? preimage : (fixedId ?? randomBytes(32));
    const identifier = encodeIdentifier(
      sha256(flaw === "hash of nothing" ? "" : preimage),
      tokenId,
    );
    const token = this.tokenFor(good, identifier, lifeS);
    this.preimages.set(invoice, preimage.toString("hex"));
    return { token, invoice, preimage: preimage.toString("hex") };
  }

  /** As `sell`, but with an invoice from `assay stand-in`, which can then pay it. */
  async sellThrough(standIn: string, good: Good): Promise<Sale> {
    const body = JSON.stringify({ amount_msat: good.price * 1000 });
    const made = await fetch(`${standIn}/invoices`, { method: "POST", body });
    const { invoice, payment_hash } = (await made.json()) as Record<
      "invoice" | "payment_hash",
      string
    >;
    const identifier = encodeIdentifier(Buffer.from(payment_hash, "hex"), randomBytes(32));
    return { token: this.tokenFor(good, identifier, HOUR_S), invoice };
  }

  private tokenFor({ service, tier }: Good, identifier: Buffer, lifeS: number): string {
    const rootKey = this.flaw === "placeholder key" ? Buffer.from("changeme") : randomBytes(32);
    this.rootKeys.set(identifier.toString("hex"), rootKey);
    const caveats = [
      `services=${service}:${tier}`,
      `${service}_capabilities=read`,
      `${service}_valid_until=${Math.floor(Date.now() / 1000) + lifeS}`,
    ];
    return tokenOf(mint(rootKey, identifier, caveats));
  }

  private invoiceFor(paymentHash: Buffer, sats: number, now: number): string {
    const { flaw, nodeKey } = this;
    const terms: InvoiceTerms = {
      network: flaw === "another network" ? "signet" : "regtest",
      amountMsat: BigInt(flaw === "price in millisatoshis" ? sats : sats * 1000),
      timestamp: flaw === "stale invoice" ? now - 2 * HOUR_S : now,
      expiryS: HOUR_S,
      paymentHash,
      paymentSecret: randomBytes(32),
    };
    if (flaw === "no amount") terms.amountMsat = undefined;
    if (flaw === "signed by another node") terms.namedPayee = publicKeyOf(newKey());
    const invoice = encodeInvoice(terms, flaw === "another node" ? newKey() : nodeKey);
    return flaw === "invoice cut short" ? invoice.slice(0, -1) : invoice;
  }
}
