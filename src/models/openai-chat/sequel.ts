import { parseJson } from "../../text/json.js";
import { followUp, joinMessages } from "../chat-messages.js";
import { type Frame, serverSentEvents } from "../framing.js";
import { derive, restringify } from "../json-source.js";
import { addUsage, PARAGRAPH, type Sequel, type StreamJoiner } from "../sequel.js";
import { type Json, objectAt, objectsAt } from "../wire.js";
import { messageOf } from "./reply.js";
import { writeMessage } from "./request.js";

export const sequel: Sequel = {
  followUp: (request, reply, denial): Json =>
    followUp(request, messageOf(choiceOf(reply)), denial, writeMessage),
  joinReplies(first: Json, next: Json): Json {
    const message = joinMessages(messageOf(choiceOf(first)), messageOf(choiceOf(next)));
    const choice = { ...choiceOf(next), message, logprobs: null };
    return { ...next, id: first.id, choices: [choice], usage: addUsage(first.usage, next.usage) };
  },
  joinStreams: (): StreamJoiner => new ChatJoiner(),
};

class ChatJoiner implements StreamJoiner {
  private id: unknown;
  private isLater = false;
  private gap = "";
  private usage: { earlier?: unknown; total?: unknown } = {};

  pass({ raw, data }: Frame, goesOn: boolean): string {
    if (data === undefined) return raw;
    if (data.startsWith("[DONE]")) return goesOn ? "" : raw;
    const body = objectAt(parseJson(data), "an event of the stream");
    this.id ||= body.id;
    // Some servers give a running count in every chunk.
    const usage = body.usage && addUsage(this.usage.earlier, body.usage);
    this.usage.total = usage ?? this.usage.total;
    if (!(this.isLater || goesOn) || body.choices === undefined) return raw;
    const choices = objectsAt(body.choices, "choices").map((one) => this.joined(one, goesOn));
    if (goesOn && choices.length === 0) return "";
    const chunk = { ...body, id: this.id, choices, usage: goesOn ? undefined : usage };
    return serverSentEvents.write(restringify(data, body, chunk));
  }

  next(): void {
    this.isLater = true;
    this.gap = PARAGRAPH;
    this.usage.earlier = this.usage.total;
  }

  private joined(choice: Json, goesOn: boolean): Json {
    const delta = { ...objectAt(choice.delta ?? {}, "a choice's delta") };
    // Some clients join a repeated role to the first.
    if (this.isLater) delta.role = undefined;
    if (typeof delta.content === "string" && delta.content !== "") {
      delta.content = this.gap + delta.content;
      this.gap = "";
    }
    return derive(choice, { delta, finish_reason: goesOn ? null : choice.finish_reason });
  }
}

function choiceOf(body: Json): Json {
  return objectAt(objectsAt(body.choices, "choices")[0], "choices[0]");
}
