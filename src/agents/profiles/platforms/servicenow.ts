import { a2aConversation } from "../a2a.js";
import { type Ability, type Conversation, defineProfile } from "../profile.js";
import { noSettings, ON_A2A_SDK } from "./common.js";

export const profile = defineProfile({
  name: "servicenow",
  title: "ServiceNow AI agents",
  group: "tier 1",
  source: {
    url: "https://www.servicenow.com/docs/r/intelligent-experiences/enable-ai-experiences/secondary-agent.html",
    says: "Each agent has an A2A endpoint. Only its synchronous mode works without a registered callback.",
  },
  tried: ON_A2A_SDK,
  settings: noSettings,
  can: (): Ability[] => ["sessions", "approval"],
  open: (link, _, resume): Conversation =>
    a2aConversation(link, { binding: "JSONRPC", version: "0.3", url: link.url }, resume),
});
