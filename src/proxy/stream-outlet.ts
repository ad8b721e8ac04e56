import type { ServerResponse } from "node:http";
import type { ModelApi } from "../models/api.js";
import type { StreamJoiner } from "../models/sequel.js";
import type { Exchange } from "./exchange.js";
import type { StreamJudge } from "./stream-judge.js";

/** How long cleared text waits for the rest of its frame, before the frame is cut. */
const STALL_MS = 50;

/** The client's end of a judged stream. It has the clocks, and splices the replies of a sequel. */
export class StreamOutlet {
  private readonly response: ServerResponse;
  private readonly joiner: StreamJoiner | undefined;
  private readonly heartbeat: NodeJS.Timeout;
  private stall: NodeJS.Timeout | undefined;

  constructor(
    exchange: Exchange,
    private readonly api: ModelApi,
    public judge: StreamJudge,
  ) {
    this.response = exchange.response;
    if (exchange.policy.block.action === "continue") this.joiner = api.sequel.joinStreams();
    exchange.frameError = (failure): string => this.joined(this.judge.fail(failure));
    this.heartbeat = setInterval(() => {
      if (!this.response.writableNeedDrain) this.send(this.judge.reader.heartbeat());
    }, exchange.service.heartbeatMs);
  }

  /** Takes the upstream's next bytes. */
  push(chunk: Buffer): void {
    const ready = this.judge.push(chunk);
    this.send(ready);
    if (ready !== "") this.stall?.refresh();
    if (this.judge.queue.stalled) this.stall ??= setTimeout(() => this.unstall(), STALL_MS);
  }

  /** Sends the rest of a reply but for its end, and turns to the next one. */
  goOn(rest: string, judge: StreamJudge): void {
    this.response.write(this.joined(rest, true));
    this.joiner?.next();
    this.judge = judge;
  }

  end(rest: string): void {
    this.stop();
    this.response.end(this.joined(rest));
  }

  stop(): void {
    clearInterval(this.heartbeat);
    clearTimeout(this.stall);
  }

  private send(text: string): void {
    const joined = this.joined(text);
    if (joined === "") return;
    this.response.write(joined);
    this.heartbeat.refresh();
  }

  private unstall(): void {
    this.stall = undefined;
    if (this.judge.queue.stalled) this.send(this.judge.queue.take(true));
  }

  private joined(text: string, goesOn = false): string {
    const { joiner } = this;
    if (joiner === undefined) return text;
    const splitter = this.api.framing.split();
    const frames = [...splitter.push(text), ...splitter.end()];
    return frames.map((frame) => joiner.pass(frame, goesOn)).join("");
  }
}
