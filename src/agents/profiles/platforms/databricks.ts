import { z } from "zod";
import { idIn, pathWith } from "../ids.js";
import { textAt, valueAt, valuesAt } from "../json-path.js";
import { asFault, poll, pollMs } from "../polling.js";
import {
  type Ability,
  type Conversation,
  defineProfile,
  type Link,
  type Said,
  Unserved,
} from "../profile.js";
import { checkedBy } from "./common.js";

const FINAL = ["COMPLETED", "FAILED", "CANCELLED", "QUERY_RESULT_EXPIRED"];

export const profile = defineProfile({
  name: "databricks",
  title: "Databricks Genie",
  group: "tier 2",
  source: {
    url: "https://www.npmjs.com/package/@databricks/sdk-experimental/v/0.14.2",
    says: "A space takes a message, which is polled. Its attachments are text and queries, whose rows are fetched apart.",
  },
  tried: checkedBy("@databricks/sdk-experimental"),
  settings: z.strictObject({ poll_ms: pollMs }),
  can: (): Ability[] => ["sessions", "actions"],
  open(link, { poll_ms }, resume): Conversation {
    let session = resume;
    return {
      async send({ text }): Promise<Said> {
        const { json } = await link.http.send({
          path: session ? pathWith`/conversations/${session}/messages` : "/start-conversation",
          body: { content: text },
        });
        session ??= idIn(json, "conversation_id");
        const path = pathWith`/conversations/${session}/messages/${idIn(json, "message_id")}`;
        const message = await poll(link, path, poll_ms, (now) =>
          FINAL.includes(textAt(now, "status") ?? ""),
        );
        if (textAt(message, "status") !== "COMPLETED") {
          throw new Unserved("fault", textAt(message, "error.error") ?? "its message failed");
        }
        return { ...(await saidIn(link, path, valuesAt(message, "attachments.*"))), session };
      },
    };
  },
});

async function saidIn(link: Link, message: string, attachments: unknown[]): Promise<Said> {
  const texts = ["text.content", "query.description"].map((path) =>
    textAt(attachments, `*.${path}`, "\n"),
  );
  for (const query of attachments.filter((one) => valueAt(one, "query"))) {
    const path = message + pathWith`/attachments/${idIn(query, "attachment_id")}/query-result`;
    const { json } = await link.http.send({ path }).catch(asFault);
    texts.push(rowsIn(valueAt(json, "statement_response")));
  }
  const actions = valuesAt(attachments, "*.query.query").map((statement) => ({
    name: "sql",
    arguments: { statement },
  }));
  return { text: texts.filter(Boolean).join("\n"), actions };
}

/** Rows that did not come could have held anything. */
function rowsIn(statement: unknown): string {
  if (
    statement === undefined ||
    (textAt(statement, "status.state") ?? "SUCCEEDED") !== "SUCCEEDED"
  ) {
    throw new Unserved("fault", "its query gave no result");
  }
  return valuesAt(statement, "result.data_array.*")
    .map((row) => textAt(row, "*", "\t"))
    .join("\n");
}
