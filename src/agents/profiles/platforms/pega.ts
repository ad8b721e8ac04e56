import { idIn, pathWith } from "../ids.js";
import { textAt } from "../json-path.js";
import { type Ability, type Conversation, defineProfile, type Said } from "../profile.js";
import { FROM_DOCUMENTS, noSettings } from "./common.js";

export const profile = defineProfile({
  name: "pega",
  title: "Pega",
  group: "tier 2",
  source: {
    url: "https://community.pega.com/conversations/user-experience/ai-agent-apis",
    says: "A conversation is created, patched with each message, and closed. The bodies' fields are from third parties' clients.",
  },
  tried: FROM_DOCUMENTS,
  settings: noSettings,
  can: (): Ability[] => ["sessions"],
  async open({ http }, _, resume): Promise<Conversation> {
    const start = { path: "/conversations", body: { executeStarterQuestion: false } };
    const session = resume ?? idIn((await http.send(start)).json, "ID");
    const path = pathWith`/conversations/${session}`;
    return {
      async send({ text }): Promise<Said> {
        const headers = { accept: "application/json" };
        const { json } = await http.send({
          method: "PATCH",
          path,
          headers,
          body: { Request: text },
        });
        return { text: textAt(json, "response") ?? "", session };
      },
      close: async (): Promise<unknown> =>
        resume ?? http.send({ method: "PUT", path: `${path}/close`, body: {} }),
    };
  },
});
