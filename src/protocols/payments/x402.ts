// x402 over HTTP, versions 1 and 2, and its `exact` scheme on EVM networks.

import { z } from "zod";
import { isObject } from "../../text/json.js";
import { type Json, parseMessage } from "../json.js";
import { type Authorization, address, type Domain, whole } from "./eip3009.js";

export type Version = 1 | 2;

export const OFFER_HEADER = "payment-required";
export const PAYMENT_HEADER = { 1: "x-payment", 2: "payment-signature" } as const;
export const RECEIPT_HEADER = { 1: "x-payment-response", 2: "payment-response" } as const;

/** The chains whose tokens are worth nothing, by their names in version 1. Any other may be real. */
export const TEST_CHAINS: ReadonlyMap<string, number> = new Map([
  ["base-sepolia", 84532],
  ["avalanche-fuji", 43113],
  ["polygon-amoy", 80002],
  ["sei-testnet", 1328],
  ["abstract-testnet", 11124],
  ["skale-base-sepolia", 324705682],
  ["sepolia", 11155111],
  ["hardhat", 31337],
]);

/** One way to pay, on a test network, that an EIP-3009 signature meets. */
export interface Terms {
  /** As the server wrote it. */
  offer: Json;
  network: string;
  amount: bigint;
  payTo: string;
  timeoutS: number;
  domain: Domain;
}

export interface Signed {
  signature: string;
  authorization: Authorization;
}

const exactOffer = z.object({
  scheme: z.literal("exact"),
  network: z.string(),
  amount: whole.optional(),
  maxAmountRequired: whole.optional(),
  asset: address,
  payTo: address,
  maxTimeoutSeconds: z.number().positive().catch(60),
  extra: z
    .object({
      name: z.string().default("USDC"),
      version: z.string().default("2"),
      assetTransferMethod: z.literal("eip3009").optional(),
    })
    .nullish(),
});

export function networkName(version: Version, [name, chainId]: [string, number]): string {
  return version === 1 ? name : `eip155:${chainId}`;
}

export function testChainOf(network: unknown): number | undefined {
  return [...TEST_CHAINS].find(([name, id]) => network === name || network === `eip155:${id}`)?.[1];
}

/** Undefined for another scheme, and for any network that is not known to be for tests. */
export function termsOf(offer: unknown): Terms | undefined {
  const { data } = exactOffer.safeParse(offer);
  const amount = data?.amount ?? data?.maxAmountRequired;
  const chainId = testChainOf(data?.network);
  if (!isObject(offer) || !data || amount === undefined || chainId === undefined) return undefined;
  const { network, payTo, asset, maxTimeoutSeconds: timeoutS } = data;
  const { name = "USDC", version = "2" } = data.extra ?? {};
  const domain = { name, version, chainId, verifyingContract: asset };
  return { offer, network, amount: BigInt(amount), payTo, timeoutS, domain };
}

/** The payment that answers one `offer` of a server's `demand`. */
export function paymentFor(version: Version, demand: Json, offer: Json, payload: unknown): Json {
  if (version === 1)
    return { x402Version: 1, scheme: offer.scheme, network: offer.network, payload };
  const { resource, extensions } = demand;
  return { x402Version: 2, resource, accepted: offer, payload, extensions };
}

export function encodeHeader(value: unknown): string {
  return Buffer.from(JSON.stringify(value)).toString("base64");
}

export function decodeHeader(header: unknown): Json | undefined {
  return typeof header === "string"
    ? parseObject(Buffer.from(header, "base64").toString())
    : undefined;
}

/** Undefined unless it is a JSON object, and shallow enough to be written out again. */
export function parseObject(text: string): Json | undefined {
  try {
    return parseMessage(text);
  } catch {
    return undefined;
  }
}
