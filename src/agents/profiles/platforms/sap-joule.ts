import { a2aConversation } from "../a2a.js";
import { type Ability, type Conversation, defineProfile } from "../profile.js";
import { noSettings, ON_A2A_SDK } from "./common.js";

export const profile = defineProfile({
  name: "sap-joule",
  title: "SAP Joule",
  group: "tier 1",
  source: {
    url: "https://architecture.learning.sap.com/docs/ref-arch/ca1d2a3e/5",
    says: "The Agent Gateway speaks A2A 0.3 over HTTP+JSON. The page gives no path, and says that it is not yet generally available.",
  },
  tried: ON_A2A_SDK,
  settings: noSettings,
  can: (): Ability[] => ["sessions", "approval"],
  open: (link, _, resume): Conversation =>
    a2aConversation(link, { binding: "HTTP+JSON", version: "0.3", url: link.url }, resume),
});
