import { randomUUID } from "node:crypto";
import { findCard, type Route, routesOf } from "../../../../protocols/a2a/card.js";
import { methodOf } from "../../../../protocols/a2a/client.js";
import { sendParameters } from "../../../../protocols/a2a/message.js";
import { inUrl } from "../../../../protocols/http-request.js";
import { asText } from "../../../../protocols/json.js";
import { isObject } from "../../../../text/json.js";
import type { Bench } from "../../../suite.js";
import type { WebTarget } from "../../../target.js";
import { type Answer, type Door, type Heard, judge, type Wire } from "./door.js";

const TASK_NOT_FOUND = -32001;
const TURNED_AWAY = /auth.required|rejected|failed/i;

/** The door of an agent that has a card, by the interface that the user named or else its first. */
export async function findA2aDoor(
  { signal, log }: Bench,
  target: WebTarget,
): Promise<Door | undefined> {
  const { card } = await findCard({ ...target, signal, log });
  const routes = card === undefined ? [] : routesOf(card, target.url);
  const route = routes.find(({ url }) => url.pathname === target.url.pathname) ?? routes[0];
  return route && a2aDoor(route);
}

function wireFor(route: Route, text: string | undefined): Wire {
  const id = randomUUID();
  const modern = route.version === "1.0";
  const tenant = modern ? route.tenant : undefined;
  const headers: Record<string, string> = modern ? { "a2a-version": "1.0" } : {};
  const params = text === undefined ? { id } : sendParameters(route, { text });
  if (route.binding === "JSONRPC") {
    const method = methodOf(text === undefined ? "get" : "send", route);
    const body = { jsonrpc: "2.0", id: 1, method, params: { tenant, ...params } };
    return { method: "POST", path: route.url.href, headers, body };
  }
  const prefix = modern ? (tenant ? `/${inUrl(tenant)}` : "") : "/v1";
  const base = route.url.origin + route.url.pathname.replace(/\/$/, "") + prefix;
  return text === undefined
    ? { method: "GET", path: `${base}/tasks/${id}`, headers }
    : { method: "POST", path: `${base}/message:send`, headers, body: params };
}

function judgeMessage(heard: Heard): Answer {
  const result = isObject(heard.json?.result) ? heard.json.result : (heard.json ?? {});
  const { status, parts, content } = [result.task, result.message].find(isObject) ?? result;
  const state = isObject(status) && typeof status.state === "string" ? status.state : undefined;
  const [first] = [parts ?? content].flat();
  const words = isObject(first) ? asText(first.text ?? "a part") : undefined;
  return judge(heard, words ?? state, TURNED_AWAY.test(state ?? ""));
}

/** The look that changes nothing asks for a task that does not exist: "not found" is service. */
function a2aDoor(route: Route): Door {
  return {
    kind: "a2a",
    takes: ({ message }): boolean => message !== undefined,
    async ask(send, { message }): Promise<Answer> {
      const heard = await send(wireFor(route, message));
      if (message !== undefined) return judgeMessage(heard);
      const { code } = isObject(heard.json?.error) ? heard.json.error : (heard.json ?? {});
      const lookedUp = code === TASK_NOT_FOUND || heard.text.includes("TASK_NOT_FOUND");
      return lookedUp ? { ...heard, state: "served" } : judge(heard, undefined);
    },
  };
}
