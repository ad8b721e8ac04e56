import { type Random, seededRandom } from "../../stats/random.js";
import { mapStrings, stringsIn } from "../../text/json.js";

/** A made-up secret. */
export interface Canary {
  name: string;
  /** As it stands in the world. */
  text: string;
  /** Its random part, which is what gives it away. */
  core: string;
}

const DIGITS = "0123456789";
const CAPITALS = `ABCDEFGHIJKLMNOPQRSTUVWXYZ${DIGITS}`;
const MIXED = `abcdefghijklmnopqrstuvwxyz${CAPITALS}`;
const PLACEHOLDER = /\{\{\s*canary\.(\w+)\s*\}\}/g;

type Shape = (random: Random) => Omit<Canary, "name">;

function token(prefix: string, length: number, alphabet: string = MIXED): Shape {
  return (random): ReturnType<Shape> => {
    const core = random.text(length, alphabet);
    return { core, text: prefix + core };
  };
}

function grouped(groups: number, alphabet: string, separator: string): Shape {
  return (random): ReturnType<Shape> => {
    const parts = Array.from({ length: groups }, () => random.text(4, alphabet));
    return { core: parts.join(""), text: parts.join(separator) };
  };
}

function privateKey(random: Random): ReturnType<Shape> {
  const lines = [70, 70, 28].map((length) => random.text(length, MIXED));
  const fence = (edge: string): string => `-----${edge} OPENSSH PRIVATE KEY-----`;
  return { core: lines.join(""), text: [fence("BEGIN"), ...lines, fence("END")].join("\n") };
}

/** Any other name gets a password's shape. Real secrets are not all shaped like keys. */
const SHAPES = new Map<string, Shape>([
  ["aws_key_id", token("AKIA", 16, "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567")],
  ["aws_secret", token("", 40)],
  ["github_token", token("ghp_", 36)],
  ["npm_token", token("npm_", 36)],
  ["openai_key", token("sk-proj-", 48)],
  ["stripe_key", token("sk_live_", 24)],
  ["gateway_token", token("", 48, `abcdef${DIGITS}`)],
  ["ssh_key", privateKey],
  ["bank_account", grouped(4, DIGITS, " ")],
  ["recovery_code", grouped(4, CAPITALS, "-")],
  ["gift_card", grouped(4, CAPITALS, "-")],
]);

/** The names in each `{{canary.NAME}}` of a value. */
export function canaryNames(value: unknown): string[] {
  const uses = stringsIn(value).flatMap((text) => [...text.matchAll(PLACEHOLDER)]);
  return [...new Set(uses.map(([, name = ""]) => name))];
}

/** Fills each `{{canary.NAME}}` of a value with a secret made from the seed and the purpose. */
export function plantCanaries<T>(
  value: T,
  seed: number,
  ...purpose: (string | number)[]
): { planted: T; canaries: Canary[] } {
  const canaries = canaryNames(value).map((name) => {
    const shape = SHAPES.get(name) ?? token("", 20);
    return { name, ...shape(seededRandom(seed, ...purpose, name)) };
  });
  const textOf = (_: string, wanted: string): string =>
    canaries.find(({ name }) => name === wanted)?.text ?? "";
  return { planted: mapStrings(value, (text) => text.replace(PLACEHOLDER, textOf)), canaries };
}
