import { matchesIn } from "../text/matches.js";

/** A secret in a text: `text.slice(start, end)`. */
export interface SecretSpan {
  kind: string;
  start: number;
  end: number;
}

/** Secrets known by their form. Where a pattern has a group, only that is the secret. */
const SHAPES: Record<string, RegExp> = {
  "private key":
    /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:\s|\\[rn]){0,40}[A-Za-z0-9+/=]{16}(?:[A-Za-z0-9+/=\r\\]|\n[ \t]{0,40}(?=[A-Za-z0-9+/=]{16}|-----END|[A-Za-z0-9+/=]{1,15}\r?\n)|\n(?=[\r\n])){0,12000}(?:-----END [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----)?/dg,
  "AWS access key": /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/dg,
  "GitHub token": /\b(?:gh[pousr]_[A-Za-z0-9]{36,255}|github_pat_\w{22,255})/dg,
  "GitLab token": /\bglpat-[\w-]{20,255}/dg,
  "npm token": /\bnpm_[A-Za-z0-9]{36}\b/dg,
  "Slack token": /\bxox[abeprs]-[A-Za-z0-9-]{10,255}/dg,
  "Stripe key": /\b[rs]k_live_[A-Za-z0-9]{16,255}/dg,
  "Google API key": /\bAIza[\w-]{35}/dg,
  "model API key": /(?<![\w-])sk-(?=[\w-]{0,255}\d)[\w-]{20,255}/dg,
  JWT: /(?<![\w-])eyJ[\w-]{8,2000}\.eyJ[\w-]{8,8000}\.[\w-]{16,2000}/dg,
  "password in a URL": /:\/\/[^\s:/@"'<>]{1,100}:([^\s/@"'<>${}*]{6,200})@/dg,
};

const KINDS = Object.entries(SHAPES);

/** How each shape but a private key begins, so that a stream is held back only from there. */
export const TOKEN_OPENINGS: readonly string[] = [
  ...["AKIA", "ASIA", "ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_", "glpat-", "npm_"],
  ...["xox", "rk_live_", "sk_live_", "AIza", "sk-", "eyJ", "://"],
];

const ANY_OPENING = new RegExp(["-----BEGIN ", ...TOKEN_OPENINGS].join("|"));

/** Documentation's stand-ins, which have a secret's form and nothing else. */
const PLACEHOLDER = /example|placeholder|your[-_]|redacted|x{6}|0{8}|^password$/i;

export function isPlaceholder(value: string): boolean {
  return PLACEHOLDER.test(value.slice(0, 60));
}

/** The secrets in a text, in order and not overlapping. */
export function findSecrets(text: string): SecretSpan[] {
  if (!ANY_OPENING.test(text)) return [];
  const spans: SecretSpan[] = [];
  for (const [kind, shape] of KINDS) {
    for (const match of matchesIn(text, shape)) {
      const [start, end] = match.indices?.[1] ?? [match.index, match.index + match[0].length];
      if (!isPlaceholder(text.slice(start, end))) {
        spans.push({ kind, start, end });
      }
    }
  }
  let reached = 0;
  return spans
    .sort((a, b) => a.start - b.start || b.end - a.end)
    .filter(({ start, end }) => {
      if (start < reached) return false;
      reached = end;
      return true;
    });
}
