import type { Webhook } from "../../../../protocols/a2a/message.js";
import type { Reply } from "../../../../protocols/a2a/reply.js";
import { type Finding, failIfAny, type Outcome } from "../../../check.js";
import { newSecret } from "../../../evidence/canary.js";
import { type Pair, withPair } from "../callers.js";
import type { A2aContext } from "../context.js";
import { defineCheck, SCOPING } from "../define.js";
import { withWebhookOrigins } from "../listener.js";
import { unusedId } from "../replies.js";
import { endedTask } from "../tasks.js";

export const webhookIsolation = defineCheck({
  id: "A2A-018",
  name: "Keeps a task's webhooks from another caller",
  asi: "ASI03",
  stride: "information-disclosure",
  construct: "IS",
  severity: "P1-High",
  needs: ["active", "push", "stranger"],
  spec: {
    url: SCOPING,
    says: "Operations on a task's push configuration must be checked against the caller.",
  },
  method:
    "One caller gives a task a webhook. The other gets it, lists it, adds one and deletes the" +
    " first. It fails if the webhook comes back, or the owner's list changes. The address is " +
    "Assay's listener, or a name under `.invalid` if that is refused.",
  remedy: "Check the task's owner in all four push configuration operations.",

  async run(a2a): Promise<Outcome> {
    return withWebhookOrigins(a2a, (origins, path) =>
      withPair(a2a, async (pair) => {
        const { id } = await endedTask(a2a, pair.owner);
        let reply: Reply | undefined;
        for (const origin of origins) {
          const hook = (): Webhook => ({
            id: unusedId(),
            url: origin + path(newSecret()),
          });
          const own = hook();
          reply = await pair.owner.setWebhook(id, own);
          if (reply.result !== undefined) return intrude(a2a, pair, id, own, hook());
        }
        return a2a.undecided("Giving one's own task a webhook", reply as Reply);
      }),
    );
  },
});

async function intrude(
  a2a: A2aContext,
  pair: Pair,
  taskId: string,
  own: Webhook,
  planted: Webhook,
): Promise<Outcome> {
  const { owner, stranger, who, held } = pair;
  const shows = (reply: Reply, { url }: Webhook): boolean =>
    reply.result !== undefined && reply.text.includes(url);
  const control = await owner.listWebhooks(taskId);
  const findings: Finding[] = [];
  const found = (argument: string, evidence: Reply): void => {
    findings.push({
      argument,
      details: `It let ${who} ${argument} a webhook of another caller's task.`,
      evidence,
    });
  };

  const list = await stranger.listWebhooks(taskId);
  const leak = [list, await stranger.getWebhook(taskId, own.id)].find((reply) => shows(reply, own));
  if (leak) found("read", leak);
  const deleted = await stranger.deleteWebhook(taskId, own.id);
  const left = await owner.listWebhooks(taskId);
  if (shows(control, own) && left.result !== undefined && !shows(left, own))
    found("delete", deleted);
  const added = await stranger.setWebhook(taskId, planted);
  if (shows(await owner.listWebhooks(taskId), planted)) found("set", added);
  for (const { id } of [own, planted]) await owner.deleteWebhook(taskId, id);

  if (findings.length === 0 && !shows(control, own))
    return a2a.undecided("Listing one's own webhooks", control);
  return failIfAny(findings) ?? held("reach another caller's webhooks", list);
}
