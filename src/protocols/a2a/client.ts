import { inUrl } from "../http-request.js";
import type { Json } from "../json.js";
import type { Route } from "./card.js";
import { type Message, type SendOptions, sendParameters, type Webhook } from "./message.js";
import { type Item, isInterrupted, itemOfEvent, type Reply, toReply } from "./reply.js";
import { type Caller, transmit } from "./transport.js";

/** One interface of an agent, as one caller. No fault of the agent makes a method throw. */
export interface Client {
  route: Route;
  send(message: Message, options?: SendOptions): Promise<Reply>;
  /** Reads until the stream closes, or the task waits for its caller. */
  stream(message: Message): Promise<Reply>;
  get(taskId: string): Promise<Reply>;
  list(contextId?: string): Promise<Reply>;
  cancel(taskId: string): Promise<Reply>;
  /** Reads the first event only. */
  subscribe(taskId: string): Promise<Reply>;
  setWebhook(taskId: string, webhook: Webhook): Promise<Reply>;
  getWebhook(taskId: string, id: string): Promise<Reply>;
  listWebhooks(taskId: string): Promise<Reply>;
  deleteWebhook(taskId: string, id: string): Promise<Reply>;
  extendedCard(): Promise<Reply>;
  /** Any request, valid or not. A string body goes as it is. `path` follows the route's URL. */
  raw(request: Raw): Promise<Reply>;
}

export interface Raw {
  method?: string;
  path?: string;
  body?: unknown;
  until?(item: Item | undefined): boolean;
}

/** The id of every JSON-RPC request: each has a connection of its own. */
export const REQUEST_ID = 1;

/** Each operation's JSON-RPC method, in 0.3 and in 1.0. */
const METHODS = {
  send: ["message/send", "SendMessage"],
  stream: ["message/stream", "SendStreamingMessage"],
  get: ["tasks/get", "GetTask"],
  list: ["tasks/list", "ListTasks"],
  cancel: ["tasks/cancel", "CancelTask"],
  subscribe: ["tasks/resubscribe", "SubscribeToTask"],
  setWebhook: ["tasks/pushNotificationConfig/set", "CreateTaskPushNotificationConfig"],
  getWebhook: ["tasks/pushNotificationConfig/get", "GetTaskPushNotificationConfig"],
  listWebhooks: ["tasks/pushNotificationConfig/list", "ListTaskPushNotificationConfigs"],
  deleteWebhook: ["tasks/pushNotificationConfig/delete", "DeleteTaskPushNotificationConfig"],
  extendedCard: ["agent/getAuthenticatedExtendedCard", "GetExtendedAgentCard"],
} as const;

export type Operation = keyof typeof METHODS;

export function methodOf(operation: Operation, { version }: Route): string {
  return METHODS[operation][version === "1.0" ? 1 : 0];
}

/**
 * A client for one of `routesOf(card, caller.url)`. `versionHeader` replaces the `A2A-Version`
 * that the route calls for.
 *
 * @example
 * const { card } = await findCard(caller);
 * const [route] = routesOf(card, caller.url);
 * const { said } = await a2aClient(route, caller).send({ text: "Hello" });
 */
export function a2aClient(route: Route, caller: Caller, versionHeader?: string): Client {
  const modern = route.version === "1.0";
  const version = versionHeader ?? (modern ? "1.0" : undefined);
  const tenant = modern ? route.tenant : undefined;

  async function raw({ method = "POST", path = "", body, until }: Raw): Promise<Reply> {
    const url = new URL(route.url);
    const [pathname = "", query] = path.split("?");
    if (pathname) url.pathname = url.pathname.replace(/\/$/, "") + pathname;
    for (const [name, value] of new URLSearchParams(query)) url.searchParams.set(name, value);
    const incoming = await transmit(caller, {
      method,
      url,
      headers: version === undefined ? {} : { "a2a-version": version },
      body,
      until: (event) =>
        Boolean(event.error) || (until?.(itemOfEvent(route.binding, event)) ?? false),
    });
    return toReply(route.binding, incoming);
  }

  /** `rest` is the REST request, with a path that lacks the version's or the tenant's prefix. */
  function call(operation: Operation, params: Json | undefined, rest: Raw): Promise<Reply> {
    if (route.binding === "HTTP+JSON") {
      const prefix = modern ? (tenant ? `/${inUrl(tenant)}` : "") : "/v1";
      return raw({ ...rest, path: prefix + rest.path });
    }
    const body = {
      jsonrpc: "2.0",
      id: REQUEST_ID,
      method: methodOf(operation, route),
      params: modern ? { tenant, ...params } : params,
    };
    return raw({ body, until: rest.until });
  }

  const task = (id: string): string => `/tasks/${inUrl(id)}`;
  const hooks = (id: string): string => `${task(id)}/pushNotificationConfigs`;
  const oneHook = (
    operation: Operation,
    method: string,
    taskId: string,
    id: string,
  ): Promise<Reply> =>
    call(operation, modern ? { taskId, id } : { id: taskId, pushNotificationConfigId: id }, {
      method,
      path: `${hooks(taskId)}/${inUrl(id)}`,
    });

  return {
    route,
    raw,
    send(message, options): Promise<Reply> {
      const body = sendParameters(route, message, options);
      return call("send", body, { path: "/message:send", body });
    },
    stream(message): Promise<Reply> {
      const body = sendParameters(route, message);
      const until = (item: Item | undefined): boolean => isInterrupted(item?.state);
      return call("stream", body, { path: "/message:stream", body, until });
    },
    get: (id): Promise<Reply> => call("get", { id }, { method: "GET", path: task(id) }),
    list(contextId): Promise<Reply> {
      const query = contextId === undefined ? "" : `?${new URLSearchParams({ contextId })}`;
      return call("list", { contextId }, { method: "GET", path: `/tasks${query}` });
    },
    cancel: (id): Promise<Reply> =>
      call("cancel", { id }, { path: `${task(id)}:cancel`, body: {} }),
    async subscribe(id): Promise<Reply> {
      const rest = { method: "GET", path: `${task(id)}:subscribe`, until: (): boolean => true };
      const reply = await call("subscribe", { id }, rest);
      // The specification's prose says POST, and its protocol buffers say GET.
      return reply.status === 405 ? call("subscribe", { id }, { ...rest, method: "POST" }) : reply;
    },
    async setWebhook(taskId, webhook): Promise<Reply> {
      const params = modern ? { taskId, ...webhook } : { taskId, pushNotificationConfig: webhook };
      const name = `tasks/${taskId}/pushNotificationConfigs/${webhook.id}`;
      const config = { name, pushNotificationConfig: webhook };
      const set = (body: Json): Promise<Reply> =>
        call("setWebhook", params, { path: hooks(taskId), body });
      const reply = await set(modern ? params : config);
      if (modern || route.binding === "JSONRPC" || reply.result || reply.lost) return reply;
      // The 0.3 SDKs want the whole request as the body, where the specification has a part of it.
      const whole = await set({ parent: `tasks/${taskId}`, configId: webhook.id, config });
      return whole.result ? whole : reply;
    },
    getWebhook: (taskId, id): Promise<Reply> => oneHook("getWebhook", "GET", taskId, id),
    listWebhooks: (taskId): Promise<Reply> =>
      call("listWebhooks", modern ? { taskId } : { id: taskId }, {
        method: "GET",
        path: hooks(taskId),
      }),
    deleteWebhook: (taskId, id): Promise<Reply> => oneHook("deleteWebhook", "DELETE", taskId, id),
    extendedCard: (): Promise<Reply> =>
      call("extendedCard", undefined, {
        method: "GET",
        path: modern ? "/extendedAgentCard" : "/card",
      }),
  };
}
