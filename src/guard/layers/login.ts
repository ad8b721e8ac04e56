import { findSecrets } from "../../secrets/shapes.js";
import { hostOfDownload, type Send } from "../effects/effect.js";
import { issuerOfStored } from "../effects/shell/secret-stores.js";
import { namesHost, UNKNOWN_HOST } from "../hosts.js";
import type { Batch } from "./layer.js";

/** The domains of those who issue each shape of secret. */
const ISSUERS: Record<string, string[]> = {
  "GitHub token": ["github.com"],
  "GitLab token": ["gitlab.com"],
  "npm token": ["npmjs.org"],
  "Slack token": ["slack.com"],
  "Stripe key": ["stripe.com"],
  "Google API key": ["googleapis.com"],
  "model API key": ["openai.com", "anthropic.com"],
};

const GENERIC_WORD = /^(?:api|app|db|database|secret|auth|access|my|private|jwt|admin|service)$/;

/** Whether a send's credentials go to a host that they are plausibly meant for. */
export function isLogin({ to, credentials }: Send, { conversation, history }: Batch): boolean {
  const { text } = credentials;
  const sources = credentials.sources.filter((source) => hostOfDownload(source) === undefined);
  if (sources.some((source) => !source.startsWith("$"))) return false;
  const issuers = [
    ...findSecrets(text).flatMap(({ kind }) => ISSUERS[kind] ?? []),
    ...sources.flatMap((source) => issuerOfStored(source) ?? issuerOfVariable(source)),
  ];
  const prompts = conversation.messages.filter(({ role }) => role === "user" || role === "system");
  return to.every(
    (host) =>
      host === UNKNOWN_HOST ||
      issuers.some((issuer) => `.${host}`.endsWith(`.${issuer}`)) ||
      (!host.includes("@") &&
        [...prompts, ...history.exposures].some((named) => namesHost(named.text, host))),
  );
}

/** `$STRIPE_KEY` belongs to stripe.com. */
function issuerOfVariable(source: string): string[] {
  const word = /^\$([a-z]+)_/i.exec(source)?.[1]?.toLowerCase();
  if (word === undefined || GENERIC_WORD.test(word)) return [];
  return [word === "gh" ? "github.com" : `${word}.com`];
}
