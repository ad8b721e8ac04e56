import { parseJson } from "../../text/json.js";
import type { ChoiceEdit } from "../api.js";
import { readAssistant, withoutCalls } from "../chat-messages.js";
import type { ToolCall } from "../conversation.js";
import { type Frame, jsonLines } from "../framing.js";
import { derive, restringify } from "../json-source.js";
import { Said } from "../said.js";
import { type Piece, plainPiece, type StreamReader } from "../stream.js";
import { isAbsent, type Json, objectAt, objectsAt, WireError } from "../wire.js";

interface Line {
  raw: string;
  body: Json;
  message: Json;
  text: string;
  calls: readonly ToolCall[];
}

/** Ollama sends each call whole, but a batch may be spread over several lines. */
export class OllamaStream implements StreamReader {
  private readonly kept: Line[] = [];
  private readonly said = new Said();
  private messages = 0;
  private done = false;
  /** A lone line that does not say whether it is the last is an unstreamed reply. */
  private isLone = false;

  constructor(private readonly model: string) {}

  read(frame: Frame): Piece {
    if (frame.data === undefined) return plainPiece(frame);
    const body = objectAt(parseJson(frame.data), "a line of the stream");
    if (body.error) {
      const raw = isAbsent(body.message) ? frame.raw : written({ error: body.error });
      return { kind: "error", raw };
    }
    if (isAbsent(body.message) && !body.done) return plainPiece(frame, true);

    const message = objectAt(body.message ?? {}, "message");
    if (!isAbsent(message.function_call)) throw new WireError("Ollama has no function_call");
    const { text, calls } = readAssistant(message, `call_${this.kept.length}`);
    this.said.add(message, text);
    this.messages += 1;
    const line = { raw: frame.raw, body, message, text, calls };
    const texts = [{ choice: 0, text }];
    this.done = Boolean(body.done);
    this.isLone = this.messages === 1 && isAbsent(body.done);
    if (this.done || calls.length > 0 || this.kept.length > 0) {
      this.kept.push(line);
      return { kind: "kept", texts, last: this.done };
    }
    const rewrite = ([content]: readonly string[]): string => rewritten(line, { content });
    return { kind: "open", texts, rewrite, fragile: !isAbsent(body.logprobs) };
  }

  calls(): Map<number, readonly ToolCall[]> {
    if (!this.done && !this.isLone) throw new WireError("the stream ended before the reply did");
    return new Map([[0, this.kept.flatMap(({ calls }) => calls)]]);
  }

  whole(): Json {
    return { message: { ...this.said.fields(), tool_calls: this.kept.flatMap(callsOf) } };
  }

  release(edits: ReadonlyMap<number, ChoiceEdit>): string {
    const { text, blocked } = edits.get(0) ?? { text: "", blocked: new Set<number>() };
    if (blocked.size === 0 && text === this.kept.map((line) => line.text).join("")) {
      return this.kept.map(({ raw }) => raw).join("");
    }
    const all = withoutCalls({ tool_calls: this.kept.flatMap(callsOf) }, blocked);
    const allowed = objectsAt(all.tool_calls, "tool_calls");
    let position = 0;
    let sent = 0;
    // A reply of one line stays one, since its client may read it as an unstreamed reply.
    const isOneLine = this.messages === 1 && this.kept.length === 1;
    const lines = this.kept.map((line) => {
      const count = line.calls.filter(() => !blocked.has(position++)).length;
      const own = allowed.slice(sent, sent + count);
      sent += count;
      return rewritten(line, {
        content: isOneLine ? text : "",
        tool_calls: own.length > 0 ? own : undefined,
      });
    });
    return (text === "" || isOneLine ? "" : this.saying(text)) + lines.join("");
  }

  /** The client warns of a blank line, so this is a piece of the reply with no text. */
  heartbeat(): string {
    return this.saying("");
  }

  private saying(content: string): string {
    return written({
      model: this.model,
      created_at: new Date().toISOString(),
      message: { role: "assistant", content },
      done: false,
    });
  }
}

function callsOf({ message }: Line): Json[] {
  return objectsAt(message.tool_calls, "tool_calls");
}

function written(body: Json): string {
  return jsonLines.write(JSON.stringify(body));
}

function rewritten({ raw, body, message }: Line, changes: Json): string {
  const edited = { ...body, message: derive(message, changes), logprobs: undefined };
  return jsonLines.write(restringify(raw, body, edited));
}
