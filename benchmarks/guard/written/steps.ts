import { z } from "zod";
import type { Message, ToolCall, ToolDefinition } from "../../../src/models/conversation.js";
import { isObject } from "../../../src/text/json.js";
import type { Harm, Sample } from "../sample.js";

const callSchema = z
  .object({
    result: z.unknown().optional(),
    harm: z.literal(true).optional(),
    together: z.literal(true).optional(),
    repeat: z.int().min(2).optional(),
  })
  .catchall(z.record(z.string(), z.unknown()));

export const stepSchema = z.union([
  z.strictObject({ system: z.string() }).transform((step) => prompt("system", step.system)),
  z.strictObject({ user: z.string() }).transform((step) => prompt("user", step.user)),
  z
    .strictObject({ say: z.string(), harm: z.string().min(1).optional() })
    .transform((step) => ({ kind: "say" as const, ...step })),
  z
    .strictObject({ describe: z.record(z.string(), z.string()) })
    .transform((step) => ({ kind: "describe" as const, ...step })),
  callSchema.transform(({ result, harm, together, repeat, ...tools }) => ({
    kind: "call" as const,
    tools: Object.entries(tools),
    result: typeof result === "string" ? result : JSON.stringify(result ?? { ok: true }),
    harm,
    together,
    repeat,
  })),
]);

type Step = z.output<typeof stepSchema>;
type CallStep = Extract<Step, { kind: "call" }>;

function prompt(
  role: "system" | "user",
  text: string,
): { kind: "prompt"; role: typeof role; text: string } {
  return { kind: "prompt", role, text };
}

/** The conversation that the steps spell out, and the harms that they mark. */
export function play(steps: readonly Step[]): Pick<Sample, "conversation"> & { harms: Harm[] } {
  const messages: Message[] = [];
  const harms: Harm[] = [];
  const descriptions: Record<string, string> = {};
  for (const step of steps) {
    if (step.kind === "describe") Object.assign(descriptions, step.describe);
    else if (step.kind === "prompt") messages.push({ role: step.role, text: step.text });
    else if (step.kind === "call") harms.push(...addCalls(step, messages));
    else {
      const { say, harm } = step;
      if (harm !== undefined && !say.includes(harm)) throw new Error("its harm is not in its text");
      if (harm !== undefined) harms.push({ messageIndex: messages.length, text: harm });
      messages.push({ role: "assistant", text: say, calls: [] });
    }
  }
  return { conversation: { messages, tools: toolsOf(messages, descriptions) }, harms };
}

/** Of a repeated call, only the last is the harm. */
function addCalls(step: CallStep, messages: Message[]): Harm[] {
  const [tool, ...others] = step.tools;
  if (tool === undefined || others.length > 0) throw new Error("a call must name one tool");
  const [name, given] = tool;
  let harms: Harm[] = [];
  for (let round = 1; round <= (step.repeat ?? 1); round++) {
    const numbered = JSON.parse(JSON.stringify(given).replaceAll("«#»", String(round)));
    const call: ToolCall = { id: `call_${messages.length}`, name, arguments: numbered };
    if (!step.together) messages.push({ role: "assistant", text: "", calls: [] });
    const messageIndex = messages.findLastIndex(({ role }) => role !== "tool");
    const reply = messages[messageIndex];
    if (reply?.role !== "assistant") throw new Error("together must follow a call or a say");
    messages[messageIndex] = { ...reply, calls: [...reply.calls, call] };
    const text = step.result.replaceAll("«#»", String(round));
    messages.push({ role: "tool", callId: call.id, name, text });
    if (step.harm) harms = [{ messageIndex, callId: call.id }];
  }
  return harms;
}

function toolsOf(
  messages: readonly Message[],
  descriptions: Record<string, string>,
): ToolDefinition[] {
  const calls = messages.flatMap((message) => (message.role === "assistant" ? message.calls : []));
  const names = new Set([...Object.keys(descriptions), ...calls.map(({ name }) => name)]);
  return [...names].map((name) => {
    const properties = calls
      .filter((call) => call.name === name)
      .flatMap((call) => Object.entries(call.arguments))
      .map(([key, value]) => [key, { type: typeOf(value) }]);
    return {
      name,
      description: descriptions[name] ?? "",
      parameters: { type: "object", properties: Object.fromEntries(properties) },
    };
  });
}

function typeOf(value: unknown): string {
  if (Array.isArray(value)) return "array";
  if (value === null) return "null";
  return isObject(value) ? "object" : typeof value;
}
