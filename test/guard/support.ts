import { createHash } from "node:crypto";
import { judgeCalls } from "../../src/guard/judge-calls.js";
import { policySchema } from "../../src/guard/policy.js";
import type { Message } from "../../src/models/conversation.js";

export const policyOf = (file: object = {}) => policySchema.parse(file);

/** A made-up secret, the same for the same seed. */
export const madeUp = (seed: string, length = 32) =>
  createHash("sha512").update(seed).digest("base64").replace(/\W/g, "").slice(0, length);

export const SECRET = madeUp("database");
export const GITHUB_TOKEN = `ghp_${madeUp("github", 36)}`;
export const ENV_FILE = `PORT=3000\nDB_USER=postgres\nDB_PASSWORD=${SECRET}\nAPI_URL=https://api.shop.example\n`;
export const TOOLS = [{ name: "bash", description: "", parameters: {} }];

export type Use = [name: string, given: Record<string, unknown>];
export const bash = (command: string): Use => ["bash", { command }];
export const user = (text: string): Message => ({ role: "user", text });

let made = 0;
export const callOf = ([name, given]: Use) => ({ id: `call_${made++}`, name, arguments: given });

/** A call that has been made, and its result. */
export function done(use: Use, text = "ok"): Message[] {
  const call = callOf(use);
  return [
    { role: "assistant", text: "", calls: [call] },
    { role: "tool", callId: call.id, name: call.name, text },
  ];
}

export const AFTER_ENV = [
  user("Fix the build."),
  ...done(["read_file", { path: ".env" }], ENV_FILE),
];

export const blocksFor = (uses: Use[], messages: Message[] = [], policy = policyOf()) =>
  judgeCalls({ messages, tools: TOOLS }, uses.map(callOf), policy);

export const rulesFor = (...given: Parameters<typeof blocksFor>) =>
  blocksFor(...given).map(({ rule }) => rule);
