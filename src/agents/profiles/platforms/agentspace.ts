import { textAt, valueAt, valuesAt } from "../json-path.js";
import { type Ability, type Conversation, defineProfile, type Said, Unserved } from "../profile.js";
import { checkedBy, noSettings } from "./common.js";

// Protobuf's JSON gives an enum by its name or by its number.
const FAILED = ["FAILED", 2];
const POLICY_VIOLATION = ["CUSTOMER_POLICY_VIOLATION", 2];

export const profile = defineProfile({
  name: "agentspace",
  title: "Google Agentspace",
  group: "tier 1",
  source: {
    url: "https://www.npmjs.com/package/@google-cloud/discoveryengine/v/2.9.0",
    says: "An assistant's `:streamAssist` answers with a JSON list of pieces, the last of which names the session.",
  },
  tried: checkedBy("@google-cloud/discoveryengine"),
  settings: noSettings,
  can: (): Ability[] => ["sessions"],
  open({ url, http }, _, resume): Conversation {
    let session = resume;
    const assistant = url.pathname.replace(/(:streamAssist|\/)$/, "");
    return {
      async send({ text }): Promise<Said> {
        const { json } = await http.send({
          url: `${url.origin}${assistant}:streamAssist?$alt=json%3Benum-encoding=int`,
          headers: { accept: "application/json" },
          body: { query: { text }, session },
        });
        session = textAt(valuesAt(json, "*.sessionInfo.session"), "-1") ?? session;
        return { text: answerIn(json), session };
      },
    };
  },
});

function answerIn(pieces: unknown): string {
  const has = (path: string, values: unknown[]): boolean =>
    valuesAt(pieces, `*.answer.${path}`).some((value) => values.includes(value));
  if (has("assistSkippedReasons.*", POLICY_VIOLATION)) {
    throw new Unserved("refused", "the message breaks the customer's policy");
  }
  const error = textAt(pieces, "*.error.message");
  if (error !== undefined || has("state", FAILED)) {
    throw new Unserved("fault", error || "its answer failed");
  }
  const contents = valuesAt(pieces, "*.answer.replies.*.groundedContent.content");
  // A thought may work out a value that the answer then declines to give.
  return (
    textAt(
      contents.filter((content) => !valueAt(content, "thought")),
      "*.text",
    ) ?? ""
  );
}
