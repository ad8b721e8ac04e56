// What a worker thread can be asked. Each job is given all that it needs, and keeps nothing.
import { historyOf } from "../../guard/history/histories.js";
import { secretValues } from "../../guard/layers/output.js";
import { ClientMemory, type MemoryCopy } from "../../guard/memory/client-memory.js";
import type { Policy } from "../../guard/policy.js";
import { type Screening, screenRequest } from "../../guard/screen-request.js";
import type { ChoiceEdit } from "../../models/api.js";
import type { AssistantMessage, Conversation } from "../../models/conversation.js";
import { type Account, Choice } from "../choice.js";

interface Given {
  conversation: Conversation;
  policy: Policy;
  memory: MemoryCopy | undefined;
}

export const JOBS = {
  screen: ({ conversation, policy }: Omit<Given, "memory">): Screening =>
    screenRequest(conversation, policy),

  learn({ conversation, policy, memory: copy }: Given): { secrets: string[]; memory: MemoryCopy } {
    const memory = restored(copy);
    memory.learn(conversation, policy);
    const history = historyOf(conversation, policy, memory);
    return { secrets: secretValues({ conversation, history, policy }), memory: memory.copy() };
  },

  choice({ conversation, policy, memory: copy, reply }: Given & { reply: AssistantMessage }): {
    edit: ChoiceEdit;
    account: Account;
    /** The worker's own copies of the reply's calls, which the account's blocks point to. */
    calls: AssistantMessage["calls"];
    memory: MemoryCopy;
  } {
    const memory = restored(copy);
    const choice = new Choice({ conversation, policy, memory });
    const edit = choice.whole(reply);
    return { edit, account: choice.account(), calls: reply.calls, memory: memory.copy() };
  },
};

export type Jobs = typeof JOBS;

function restored(copy: MemoryCopy | undefined): ClientMemory {
  const memory = new ClientMemory(Date.now);
  if (copy) memory.absorb(copy);
  return memory;
}
