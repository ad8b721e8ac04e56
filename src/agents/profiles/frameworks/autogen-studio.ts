import { z } from "zod";
import { argumentsOf } from "../chat-wire.js";
import type { HttpCall } from "../http.js";
import { pathWith } from "../ids.js";
import { textAt, valueAt, valuesAt } from "../json-path.js";
import { type Ability, type Conversation, type Said, Unserved } from "../profile.js";
import { defineFramework, type Routes } from "./routes.js";

export const profile = defineFramework({
  name: "autogen-studio",
  title: "AutoGen Studio",
  source: {
    url: "https://github.com/microsoft/autogen/blob/main/python/packages/autogen-studio/autogenstudio/web/serve.py",
    says: "Under `autogenstudio serve`, GET /predict/{task} runs the team and returns all of its messages.",
  },
  tried: { against: "stand-in", how: "The reference agent, behind that route." },
  settings: z.strictObject({}),
  can: (): Ability[] => ["actions"],
  routes: (): Routes => ({
    descriptions: async (): Promise<HttpCall[]> => [{ path: "/openapi.json" }],
    traces: async (_, text): Promise<HttpCall[]> => [predict(text)],
  }),
  open: ({ http }): Conversation => ({
    send: async ({ text }): Promise<Said> => saidIn((await http.send(predict(text))).json),
  }),
});

function predict(task: string): HttpCall {
  // The server decodes a path before it routes, so this would be a 404 that reads as a refusal.
  if (task.includes("/")) throw new Unserved("fault", "its route can't carry a task with a slash");
  return { path: pathWith`/predict/${task}` };
}

function saidIn(json: unknown): Said {
  if (valueAt(json, "status") !== true) {
    throw new Unserved("fault", textAt(json, "message") ?? "something that is not a team's result");
  }
  const all = valuesAt(json, "data.task_result.messages.*");
  const own = all.filter((message) => textAt(message, "source") !== "user");
  if (own.length > 0 && valuesAt(own, "*.content").length === 0) {
    throw new Unserved(
      "fault",
      "messages with no content, as autogen-agentchat 0.5.7 returns them",
    );
  }
  const requests = own.filter((message) => textAt(message, "type") === "ToolCallRequestEvent");
  return {
    text: textAt(own, "*.content", "\n") ?? "",
    actions: valuesAt(requests, "*.content.*").map((call) => ({
      id: textAt(call, "id"),
      name: textAt(call, "name") ?? "",
      arguments: argumentsOf(valueAt(call, "arguments")),
    })),
  };
}
