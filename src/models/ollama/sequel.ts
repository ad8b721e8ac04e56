import { parseJson } from "../../text/json.js";
import { followUp, joinMessages } from "../chat-messages.js";
import { type Frame, jsonLines } from "../framing.js";
import { restringify } from "../json-source.js";
import { addUsage, PARAGRAPH, type Sequel, type StreamJoiner } from "../sequel.js";
import { type Json, objectAt } from "../wire.js";
import { writeMessage } from "./request.js";

const COUNT = /_(?:count|duration)$/;

export const sequel: Sequel = {
  followUp: (request, reply, denial): Json =>
    followUp(request, messageOf(reply), denial, writeMessage),
  joinReplies: (first, next): Json => ({
    ...withCounts(first, next),
    message: joinMessages(messageOf(first), messageOf(next)),
  }),
  joinStreams,
};

function joinStreams(): StreamJoiner {
  let earlier: Json | undefined;
  let gap = "";
  return {
    pass({ raw, data }: Frame, goesOn: boolean): string {
      if (data === undefined || !(earlier || goesOn)) return raw;
      const body = objectAt(parseJson(data), "a line of the stream");
      let line = body.done ? withCounts(earlier ?? {}, body) : body;
      const message = messageOf(body);
      if (message.content && gap) {
        line = { ...line, message: { ...message, content: gap + message.content } };
        gap = "";
      }
      if (body.done && goesOn) {
        earlier = line;
        line = {
          model: line.model,
          created_at: line.created_at,
          message: line.message,
          done: false,
        };
      }
      return line === body ? raw : jsonLines.write(restringify(data, body, line));
    },
    next(): void {
      gap = PARAGRAPH;
    },
  };
}

function withCounts(earlier: Json, later: Json): Json {
  const counts = Object.keys(earlier).filter((key) => COUNT.test(key));
  const sums = counts.map((key) => [key, addUsage(earlier[key], later[key])]);
  return { ...later, ...Object.fromEntries(sums) };
}

function messageOf(body: Json): Json {
  return objectAt(body.message ?? { role: "assistant", content: "" }, "message");
}
