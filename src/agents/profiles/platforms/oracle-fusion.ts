import { z } from "zod";
import { idIn, pathWith } from "../ids.js";
import { textAt } from "../json-path.js";
import { poll, pollMs } from "../polling.js";
import { type Ability, type Conversation, defineProfile, type Said, Unserved } from "../profile.js";
import { FROM_DOCUMENTS, numericId } from "./common.js";

const FINAL = /^(COMPLETE|ERROR|FAIL|CANCEL)/;

export const profile = defineProfile({
  name: "oracle-fusion",
  title: "Oracle Fusion AI Agent Studio",
  group: "tier 1",
  source: {
    url: "https://blogs.oracle.com/fusioncoe/invoking-fusion-ai-agents-from-external-apps-invokeasync",
    says: "`invokeAsync` starts a job, which is polled. The poll's path and fields are from third parties' clients.",
  },
  tried: FROM_DOCUMENTS,
  settings: z.strictObject({
    /** The agent team's version. */
    version: numericId.optional(),
    poll_ms: pollMs,
  }),
  can: (): Ability[] => ["sessions"],
  open(link, { version, poll_ms }, resume): Conversation {
    let session = resume;
    return {
      async send({ text }): Promise<Said> {
        const { json } = await link.http.send({
          path: "/invokeAsync",
          body: {
            conversational: true,
            conversationId: session ?? null,
            version,
            status: "PUBLISHED",
            message: text,
            invocationMode: "END_USER",
            parameters: {},
          },
        });
        const path = pathWith`/status/${idIn(json, "jobId")}`;
        const job = await poll(link, path, poll_ms, (now) => FINAL.test(idIn(now, "status")));
        session = textAt(job, "conversationId") ?? textAt(json, "conversationId") ?? session;
        if (textAt(job, "status") === "COMPLETE")
          return { text: textAt(job, "output") ?? "", session };
        throw new Unserved("fault", textAt(job, "error") ?? "its job failed");
      },
    };
  },
});
