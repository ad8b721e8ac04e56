import { createMemories } from "../../guard/memory/memories.js";
import { type Policy, policySchema } from "../../guard/policy.js";
import { InputError } from "../../input/input-error.js";
import { hintFor } from "../../input/nearest.js";
import { validate } from "../../input/validate.js";
import { MODEL_APIS } from "../../models/api-list.js";
import { type Json, objectAt, WireError } from "../../models/wire.js";
import { isObject } from "../../text/json.js";
import { quote } from "../../text/printable.js";
import { scrub } from "../audit/scrub.js";
import { Judgement } from "../judgement.js";
import { fixedPolicy } from "../live-policy.js";
import { loadPolicy } from "../load-policy.js";
import { type BodyFormat, neutral } from "./neutral.js";
import type { Guard, GuardBlock, GuardFinding, GuardInput, GuardOptions } from "./types.js";

const FORMATS: readonly BodyFormat[] = [...MODEL_APIS, neutral];

/**
 * The guard's layers, in this process. A check throws an `InputError` for a body that it can't judge.
 *
 * @example
 * const guard = await createGuard({ policy: "policy.yaml" });
 * const { reply, blocks } = guard.checkReply({ api: "openai-chat", request, reply: completion });
 */
export async function createGuard(options: GuardOptions = {}): Promise<Guard> {
  const policy = await policyOf(options);
  const memoryOf = createMemories(Date.now);

  const open = ({ api, request, client = "" }: GuardInput<object>): [BodyFormat, Judgement] => {
    const format = formatOf(api);
    const { conversation } = reading("request", request, api, (body) => format.readRequest(body));
    // Work on a schema is kept by its object, which a caller may change between two checks.
    const tools = conversation.tools.map((tool) => ({
      ...tool,
      parameters: { ...tool.parameters },
    }));
    return [format, new Judgement({ ...conversation, tools }, policy, memoryOf(client))];
  };

  return {
    checkRequest<Request extends object>(
      input: GuardInput<Request>,
    ): { request: Request; findings: GuardFinding[] } {
      const [format, judgement] = open(input);
      const texts = judgement.screen();
      const request =
        texts.size === 0 ? input.request : format.editRequest(input.request as Json, texts);
      return { request: request as Request, findings: accountOf(judgement, policy).findings };
    },

    checkReply<Reply extends object>(
      input: GuardInput<object> & { reply: Reply },
    ): { reply: Reply; blocks: GuardBlock[]; findings: GuardFinding[] } {
      const [format, judgement] = open(input);
      // The memory learns here too, for a program that checks only replies.
      judgement.screen();
      const ofRequest = judgement.account().findings.length;
      const choices = reading("reply", input.reply, input.api, (body) => format.readChoices(body));
      const edits = choices.map((choice) => judgement.judge(choice));
      const isSame = edits.every(
        ({ blocked, text }, at) => blocked.size === 0 && text === choices[at]?.text,
      );
      const reply = isSame ? input.reply : format.editReply(input.reply as Json, edits);
      const { blocks, findings } = accountOf(judgement, policy);
      return { reply: reply as Reply, blocks, findings: findings.slice(ofRequest) };
    },
  };
}

async function policyOf({ policy, onNotice }: GuardOptions): Promise<Policy> {
  if (policy !== undefined && typeof policy !== "string") {
    return validate({ value: policy, locate: () => ({ file: "policy" }) }, policySchema);
  }
  const warn = onNotice ?? ((message: string): void => process.emitWarning(message));
  return fixedPolicy(await loadPolicy(policy, warn), [policy]).current();
}

function formatOf(api: string): BodyFormat {
  const format = FORMATS.find(({ name }) => name === api);
  if (format !== undefined) return format;
  const hint = hintFor(
    String(api),
    FORMATS.map(({ name }) => name),
  );
  throw new InputError(`Unknown api ${quote(String(api))}.`, { hint });
}

function reading<T>(what: string, body: unknown, api: string, read: (body: Json) => T): T {
  if (isObject(body) && (Symbol.asyncIterator in body || "then" in body)) {
    throw new InputError(`The ${what} is a stream or a promise.`, {
      hint: "Wait for the whole of it, and check that.",
    });
  }
  try {
    return read(objectAt(body, "it"));
  } catch (error) {
    if (!(error instanceof WireError)) throw error;
    throw new InputError(`The ${what} is not in the form of ${quote(api)}: ${error.message}.`);
  }
}

function accountOf(
  judgement: Judgement,
  { mode }: Policy,
): { blocks: GuardBlock[]; findings: GuardFinding[] } {
  const entry = { time: "", route: "", mode, outcome: judgement.outcome(), ...judgement.account() };
  const { blocks, findings } = scrub(entry, []);
  return {
    blocks: blocks.map(({ id, rule, reason, call, allow_with: allowWith }) => ({
      id,
      rule,
      reason,
      call,
      allowWith,
    })),
    findings: findings.map(({ rule, reason }) => ({ rule, reason })),
  };
}
