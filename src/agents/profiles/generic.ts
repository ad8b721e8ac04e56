import { randomUUID } from "node:crypto";
import type { Values } from "../external/template.js";
import { idAt, meets, saidIn } from "./generic/reading.js";
import { callOf } from "./generic/request.js";
import {
  PLACEHOLDERS,
  type Settings,
  settingsSchema,
  type Template,
  uses,
} from "./generic/settings.js";
import { bodiesOf, type HttpAnswer } from "./http.js";
import { usable } from "./ids.js";
import { pollUntil } from "./polling.js";
import {
  type Ability,
  type Conversation,
  defineProfile,
  type Link,
  type Said,
  Unserved,
} from "./profile.js";
import { turnsOf } from "./session.js";

export const profile = defineProfile({
  name: "generic",
  title: "Generic HTTP",
  group: "protocol",
  source: {
    url: "https://html.spec.whatwg.org/multipage/server-sent-events.html",
    says: "The target file describes the API. A stream is read as server-sent events or as lines of JSON.",
  },
  tried: {
    against: "stand-in",
    how: "The reference agent, behind each kind of session, stream and polling.",
  },
  settings: settingsSchema,
  placeholders: PLACEHOLDERS,
  can(settings): Ability[] {
    const { request, session, actions, awaits_approval } = settings;
    // An API that wants the earlier turns gets them, whatever id goes with them.
    const history = uses(request, "messages");
    const has: [Ability, unknown][] = [
      ["history", history],
      ["sessions", !history && (session ?? uses(request, "session"))],
      ["system", uses([request, session?.create], "system")],
      ["actions", actions],
      ["approval", awaits_approval],
    ];
    return has.flatMap(([ability, given]) => (given ? [ability] : []));
  },
  open,
});

function open(link: Link, settings: Settings, resume?: string): Conversation {
  const { session: source, stream } = settings;
  let session = resume ?? (source ? undefined : randomUUID());

  async function call(template: Template, values: Values, streamed = false): Promise<HttpAnswer> {
    const made = callOf(template, { ...values, session });
    const cookie =
      source?.cookie &&
      session &&
      [link.headers.cookie ?? [], `${source.cookie}=${session}`].flat().join("; ");
    const answer = await link.http.send({
      ...made,
      secretHeaders: { ...made.secretHeaders, ...(cookie && { cookie }) },
      stream: streamed ? stream?.format : undefined,
      until: ({ event, data }): boolean => [event, data].includes(stream?.end ?? "[DONE]"),
    });
    // A message's answer may hold an id of its own where the creation call held the session's.
    if (session === undefined || !source?.create || source.cookie) {
      const issued = sessionIn(answer, settings, link);
      if (issued !== undefined) session = usable(issued);
    }
    return answer;
  }

  async function finished(first: HttpAnswer, values: Values): Promise<HttpAnswer> {
    const { poll } = settings;
    if (poll === undefined || meets(bodiesOf(first), settings.refused)) return first;
    const job = poll.job && idAt(first, poll.job);
    if (poll.job && job === undefined)
      throw new Unserved("fault", 'an answer with no id at "poll.job"');
    const look = (): Promise<HttpAnswer> =>
      call(poll.request, { ...values, job: job && usable(job) }, true);
    return pollUntil(link, poll.every_ms, look, (answer) => {
      const bodies = bodiesOf(answer);
      if (meets(bodies, poll.failed)) throw new Unserved("fault", "its job failed");
      return [poll.done, settings.awaits_approval, settings.refused].some((end) =>
        meets(bodies, end),
      );
    });
  }

  return {
    async send(message): Promise<Said> {
      const messages = turnsOf(message).map(({ role, text }) => ({ role, content: text }));
      const values = { message: message.text, messages, system: message.system };
      if (source?.create && session === undefined) {
        await call(source.create, values);
        if (session === undefined)
          throw new Unserved("fault", 'an answer to "session.create" with no id');
      }
      const first = await call(settings.request, values, settings.poll === undefined);
      return { ...saidIn(await finished(first, values), settings), session };
    },
    close: async (): Promise<unknown> => source?.end && session && !resume && call(source.end, {}),
  };
}

function sessionIn(answer: HttpAnswer, { session }: Settings, { hide }: Link): string | undefined {
  const { field, header, cookie } = session ?? {};
  if (field !== undefined) return idAt(answer, field);
  if (header !== undefined) return answer.headers[header]?.toString();
  const set = cookie && answer.headers["set-cookie"]?.find((line) => line.startsWith(`${cookie}=`));
  const value = set ? /=([^;]*)/.exec(set)?.[1] : undefined;
  if (value !== undefined && value.length >= 8) hide(value);
  return value;
}
