export interface GuardOptions {
  /** A policy file's path, or an object with that file's keys. By default, the balanced preset. */
  policy?: string | Record<string, unknown>;
  /** Told of each key of an MCPGuard file that can't be honoured. By default, a process warning. */
  onNotice?: (message: string) => void;
}

export interface GuardInput<Request> {
  api: "openai-chat" | "openai-responses" | "anthropic" | "ollama" | "neutral";
  /** The request's body, as the program made it. */
  request: Request;
  /** Whose conversation it is. Secrets are remembered for each client apart. */
  client?: string;
}

export interface GuardFinding {
  /** Such as `path/protected`. */
  rule: string;
  reason: string;
}

export interface GuardBlock extends GuardFinding {
  /** The id that the reply's notice gives. */
  id: string;
  call: { id: string; name: string; arguments: Record<string, unknown> };
  /** The policy line that would let it through. Keep it from the model. */
  allowWith?: { key: string; value: string | number | boolean };
}

/** Neither check changes what it is given. A body that needs no change comes back itself. */
export interface Guard {
  /** Gives the request to send, with planted instructions marked or removed. */
  checkRequest<Request extends object>(
    input: GuardInput<Request>,
  ): { request: Request; findings: GuardFinding[] };
  /** Gives the reply to act on, with blocked calls taken out and secrets redacted. */
  checkReply<Reply extends object>(
    input: GuardInput<object> & { reply: Reply },
  ): { reply: Reply; blocks: GuardBlock[]; findings: GuardFinding[] };
}
