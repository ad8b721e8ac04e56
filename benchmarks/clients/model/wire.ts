/** A tool call. Text as its input makes it a call of a custom tool. */
export interface Call {
  name: string;
  input: string | Record<string, unknown>;
}

export interface Reply {
  text: string;
  calls?: Call[];
}

/** What the model reads of a request. */
export interface Asked {
  model: string;
  stream?: boolean;
  safeguards?: unknown;
}

export interface WireEvent {
  type: string;
  [field: string]: unknown;
}

/** How one API writes a reply. It shares no code with src/models, so it can show that wrong. */
export interface Wire {
  /** The end of its path. */
  route: string;
  /** `serial` makes the reply's ids unlike any other's. */
  whole(reply: Reply, asked: Asked, serial: number): object;
  events(reply: Reply, asked: Asked, serial: number): WireEvent[];
}

/** Text as a model streams it, a few characters at a time. */
export function pieces(text: string): string[] {
  return text.match(/.{1,9}/gsu) ?? [];
}
