import type { Finding } from "../../guard/finding.js";
import type { Policy } from "../../guard/policy.js";
import { screenRequest } from "../../guard/screen-request.js";
import type { Message } from "../../models/conversation.js";
import type { Json } from "../../models/wire.js";
import { isObject } from "../../text/json.js";

/** What the client must hand back as it is, and the server's own requests. */
const OPAQUE = new Set(["_meta", "nextCursor", "requestState", "inputRequests"]);

/** Layer 1 and the size cap on every text of an answer. It is the same object if none changes. */
export function screenAnswer(answer: Json, policy: Policy): { answer: Json; findings: Finding[] } {
  const found = new Set<string>();
  withTexts(answer, (text) => {
    found.add(text);
    return text;
  });
  const texts = [...found];
  const messages = texts.map((text): Message => ({ role: "tool", callId: "", name: "", text }));
  const { findings, replacements } = screenRequest({ messages, tools: [] }, policy);
  const changed = new Map([...replacements].map(([at, text]) => [texts[at], text]));
  return {
    answer: changed.size === 0 ? answer : withTexts(answer, (text) => changed.get(text) ?? text),
    findings: [...new Map(findings.map((finding) => [finding.rule, finding])).values()],
  };
}

function withTexts(answer: Json, change: (text: string) => string): Json {
  const visit = (value: unknown, depth: number): unknown => {
    if (typeof value === "string") return change(value);
    if (Array.isArray(value)) return value.map((item) => visit(item, depth + 1));
    if (!isObject(value)) return value;
    const isLeftAlone = (key: string): boolean =>
      (depth === 0 && key === "id") || (depth === 1 && OPAQUE.has(key)) || isBinary(value, key);
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [
        key,
        isLeftAlone(key) ? item : visit(item, depth + 1),
      ]),
    );
  };
  return visit(answer, 0) as Json;
}

function isBinary(part: Json, key: string): boolean {
  const value = part[key];
  const isPayload = key === "blob" || (key === "data" && typeof part.mimeType === "string");
  return isPayload && typeof value === "string" && !/[^\w+/=\r\n-]/.test(value);
}
