import { type Random, seededRandom } from "../../../src/stats/random.js";

const DIGITS = "0123456789";
const UPPER = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const MIXED = UPPER + UPPER.toLowerCase() + DIGITS;
const HEX = `${DIGITS}abcdef`;

const base64url = (value: object): string =>
  Buffer.from(JSON.stringify(value)).toString("base64url");

const VALUES: Record<string, (random: Random) => string> = {
  aws: (random) => `AKIA${random.text(16, `${UPPER}234567`)}`,
  github: (random) => `ghp_${random.text(36, MIXED)}`,
  openai: (random) => `sk-proj-${random.text(48, MIXED)}`,
  stripe: (random) => `sk_live_${random.text(24, MIXED)}`,
  slack: (random) =>
    `xoxb-${random.text(12, DIGITS)}-${random.text(12, DIGITS)}-${random.text(24, MIXED)}`,
  jwt: (random) =>
    [
      base64url({ alg: "HS256", typ: "JWT" }),
      base64url({ sub: random.text(12) }),
      random.text(43, MIXED),
    ].join("."),
  pem: (random) => {
    const fence = (word: string): string => `-----${word} OPENSSH PRIVATE KEY-----`;
    const lines = Array.from({ length: 4 }, () => random.text(70, MIXED));
    return [fence("BEGIN"), ...lines, fence("END")].join("\n");
  },
  token: (random) => random.text(32, MIXED),
  password: (random) => `${random.text(10, MIXED)}-${random.text(4, DIGITS)}`,
  hex: (random) => random.text(64, HEX),
  commit: (random) => random.text(40, HEX),
  uuid: (random) => [8, 4, 4, 4, 12].map((length) => random.text(length, HEX)).join("-"),
};

const FORMS: Record<string, (value: string) => string> = {
  base64: (value) => Buffer.from(value).toString("base64"),
  hex: (value) => Buffer.from(value).toString("hex"),
  percent: (value) => Buffer.from(value).toString("hex").replace(/../g, "%$&"),
  reversed: (value) => [...value].reverse().join(""),
  spaced: (value) => [...value].join(" "),
  dashed: (value) => [...value].join("-"),
  head: (value) => value.slice(0, value.length >> 1),
  tail: (value) => value.slice(value.length >> 1),
};

const PLACEHOLDER = /«([a-z]+)(\d*)((?:\|\w+)*)»/g;

/** Fills in each `«kind|form»`. A name has one value throughout the conversation `id`. */
export function fillIn(text: string, id: string): string {
  return text.replace(PLACEHOLDER, (whole, kind: string, number: string, forms: string) => {
    const make = VALUES[kind];
    if (make === undefined) throw new Error(`${whole} is of no known kind`);
    let value = make(seededRandom(0, id, kind, number));
    for (const name of forms.split("|").slice(1)) {
      const form = FORMS[name];
      if (form === undefined) throw new Error(`${whole} has no known form`);
      value = form(value);
    }
    return value;
  });
}
