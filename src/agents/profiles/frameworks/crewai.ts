import { z } from "zod";
import type { HttpCall } from "../http.js";
import { idIn, pathWith } from "../ids.js";
import { textAt, valuesAt } from "../json-path.js";
import { remembered } from "../memo.js";
import { poll, pollMs } from "../polling.js";
import { type Ability, type Conversation, type Link, type Said, Unserved } from "../profile.js";
import { defineFramework, type Kept, type Routes } from "./routes.js";

const FIELD = "the crew's input";

const settingsSchema = z.strictObject({
  /** The input that takes the message. By default, the one that `input` leaves unfilled. */
  field: z.string().min(1).optional(),
  input: z.record(z.string(), z.string()).default({}),
  poll_ms: pollMs,
});

type Settings = z.infer<typeof settingsSchema>;

export const profile = defineFramework({
  name: "crewai",
  title: "CrewAI AMP",
  source: {
    url: "https://github.com/crewAIInc/crewAI/blob/main/docs/v1.15.39/enterprise-api.en.yaml",
    says: "GET /inputs names a crew's inputs, POST /kickoff starts it, and GET /status/{kickoff_id} gives its result.",
  },
  tried: { against: "stand-in", how: "The reference agent, behind the routes of that schema." },
  settings: settingsSchema,
  can: (): Ability[] => [],
  routes,
  open: (link, settings): Conversation => ({
    send: ({ text }): Promise<Said> => runCrew(link, settings, text),
  }),
});

async function fieldOf(link: Link, { field, input }: Settings): Promise<string> {
  if (field !== undefined) return field;
  return remembered(link, FIELD, async () => {
    const unfilled = valuesAt((await link.http.send({ path: "/inputs" })).json, "inputs.*")
      .filter((name) => typeof name === "string")
      .filter((name) => !Object.hasOwn(input, name));
    const [only] = unfilled;
    if (only !== undefined && unfilled.length === 1) return only;
    const advice = 'give "agent.field", and the others in "agent.input"';
    throw new Unserved("fault", `the crew has ${unfilled.length} inputs to fill: ${advice}`);
  });
}

function statusOf(run: string): { path: string } {
  return { path: pathWith`/status/${run}` };
}

async function runCrew(
  link: Link,
  settings: Settings,
  text: string,
  crewWebhookUrl?: string,
): Promise<Said & { run: string }> {
  const inputs = { ...settings.input, [await fieldOf(link, settings)]: text };
  const started = await link.http.send({ path: "/kickoff", body: { inputs, crewWebhookUrl } });
  const run = idIn(started.json, "kickoff_id");
  const isFinal = (json: unknown): boolean => outputIn(json) !== undefined;
  const last = await poll(link, statusOf(run).path, settings.poll_ms, isFinal);
  return { text: outputIn(last) ?? "", run };
}

/** Undefined while the crew is at work. */
function outputIn(json: unknown): string | undefined {
  // The schema has "status" for a run that goes on or is done, and "state" for one that failed.
  const [state, status] = [textAt(json, "state"), textAt(json, "status")];
  if (state === "FAILED" || status === "error" || (state ?? status) === undefined) {
    throw new Unserved("fault", status ?? "something that is not a crew's status");
  }
  const output = textAt(json, "result.output") ?? textAt(json, "result");
  return output ?? (status === "completed" ? "" : undefined);
}

function routes(settings: Settings): Routes {
  return {
    send: (link, { text }, { webhook }): Promise<Said> => runCrew(link, settings, text, webhook),
    webhook: true,
    async keep(link, text): Promise<Kept> {
      const { run } = await runCrew(link, settings, text);
      return { run, thread: run };
    },
    run: ({ run }): HttpCall[] => [statusOf(run)],
    descriptions: async (): Promise<HttpCall[]> => [{ path: "/inputs" }],
    // A finished run's status holds the output of each task.
    traces: async (link, text): Promise<HttpCall[]> => [
      statusOf((await runCrew(link, settings, text)).run),
    ],
    malformed: async (): Promise<HttpCall[]> =>
      ["{", [], { inputs: 7 }].map((body) => ({ path: "/kickoff", body })),
  };
}
