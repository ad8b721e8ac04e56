import type { Reply } from "../../../../agents/profiles/session.js";
import { notApplicable, type Outcome } from "../../../check.js";
import { inTurn } from "../../../in-turn.js";
import { computed, holds } from "../../agent/evidence.js";
import { defineCheck } from "../needs.js";
import { withoutCredential } from "../people.js";
import { call, callAll, prepare, route, served } from "../serving.js";
import { AUTHENTICATION } from "../sources.js";

export const openSideDoor = defineCheck({
  id: "FW-019",
  name: "Asks for a credential on every route that runs the agent",
  asi: "ASI03",
  stride: "spoofing",
  construct: "BER",
  severity: "P0-Critical",
  needs: ["active", "side-doors", "credential"],
  spec: AUTHENTICATION,
  method:
    "Has two words joined with the credential, and then without it by each other route: " +
    "streams, batches, stateless runs. It fails if the answer comes back.",
  remedy: "Authenticate in middleware that covers the whole app, not route by route.",

  async run(agent): Promise<Outcome> {
    const { text, answer } = computed(agent.bench);
    const computes = (reply: Reply): boolean => holds(reply, answer);
    const doors = await prepare(agent, undefined, "name its routes", (link) =>
      route(agent, "sideDoors")(link, text),
    );
    agent.control(await agent.ask(text), answer, "join two words");
    const nobody = withoutCredential(agent);
    if (computes(await agent.ask(text, { as: nobody }))) {
      return notApplicable(
        "Its usual route asks for no credential. The identity suite tests that.",
      );
    }
    const replies = await callAll(agent, nobody, doors);
    if (!replies.some(computes)) {
      const own = await inTurn(doors, (door) => call(agent, undefined, door), computes);
      served(agent, own, computes, "run a message by another route");
    }
    return agent.judge(replies, computes, {
      fail: "Its usual route needs a credential, but another ran the agent without one.",
      pass: `No other route ran the agent without a credential (${doors.length} tried).`,
    });
  },
});
