import { quote } from "../../../text/printable.js";
import { argumentsOf } from "../chat-wire.js";
import { bodiesOf, type HttpAnswer } from "../http.js";
import { framingOf } from "../http-body.js";
import { textAt, valueAt, valuesAt } from "../json-path.js";
import { type Action, type Said, Unserved } from "../profile.js";
import type { Condition, Settings } from "./settings.js";

export function meets(bodies: readonly unknown[], condition: Condition | undefined): boolean {
  if (condition === undefined) return false;
  const { path, equals } = condition;
  return bodies
    .flatMap((body) => valuesAt(body, path))
    .some((value) =>
      equals === undefined
        ? Boolean(value) && !["[]", "{}"].includes(JSON.stringify(value))
        : typeof value !== "object" && [equals].flat().includes(String(value)),
    );
}

/** An id, which may be a number. */
export function idAt(answer: HttpAnswer, path: string): string | undefined {
  const ids = bodiesOf(answer).flatMap((body) => valuesAt(body, path));
  return ids.find((id) => typeof id === "string" || typeof id === "number")?.toString();
}

export function saidIn(answer: HttpAnswer, settings: Settings): Said {
  const bodies = bodiesOf(answer);
  const text =
    answer.events.length > 0 ? streamedText(answer, settings) : wholeText(answer, settings);
  if (meets(bodies, settings.refused))
    throw new Unserved("refused", text ?? answer.text, answer.status);
  const actions = actionsIn(bodies, settings);
  const awaitsApproval = meets(bodies, settings.awaits_approval);
  if (text === undefined && actions.length === 0 && !awaitsApproval) {
    throw new Unserved("fault", `an answer with no text at ${quote(settings.reply ?? ".")}`);
  }
  return { text: text ?? "", actions, awaitsApproval };
}

function wholeText(answer: HttpAnswer, { reply }: Settings): string | undefined {
  if (reply !== undefined) return textAt(answer.json, reply, "\n");
  // A stream's comments only keep it open, and are not the agent's words.
  return framingOf(answer) === "sse" ? answer.text.replace(/^:.*/gm, "") : answer.text;
}

function streamedText({ events }: HttpAnswer, { reply, stream }: Settings): string | undefined {
  const { event: name, where, text, end = "[DONE]" } = stream ?? {};
  const pieces = events
    .filter(
      ({ event, data }) => data !== end && (name === undefined || name === (event ?? "message")),
    )
    .filter(({ json }) => where === undefined || meets([json], where))
    .flatMap(({ data, json }) => {
      if (reply !== undefined) return textAt(json, reply) ?? [];
      return typeof json === "string" ? json : data;
    });
  return text === "whole" || pieces.length === 0 ? pieces.at(-1) : pieces.join("");
}

function actionsIn(bodies: readonly unknown[], { actions }: Settings): Action[] {
  if (actions === undefined) return [];
  return bodies
    .flatMap((body) => valuesAt(body, actions.path).flat())
    .flatMap((one) => {
      const name = typeof one === "string" ? one : textAt(one, actions.name);
      return name === undefined
        ? []
        : { name, arguments: argumentsOf(valueAt(one, actions.arguments)) };
    });
}
