import type { Queue } from "bullmq";
import type { Redis } from "ioredis";
import { letExpire } from "./board.js";
import type { Envelopes } from "./messages.js";

/** A reply is sent before its job ends, so one look could miss a job whose reply is on its way. */
const LOOKS_BEFORE_LOST = 2;

/** What came of a job: a worker's result, the cause of an error, or nothing if the run stopped. */
export type Answer = { result: unknown; aside?: unknown } | { error: string } | undefined;

interface Ticket {
  item: string;
  settle(answer: Answer): void;
  /** Its job's id in BullMQ. */
  job: string;
  missed: number;
}

/**
 * The jobs that a submitter awaits. Redis is not trusted to remember them: one that it loses is
 * posted again, and since a ticket is settled only once, one that runs twice counts once.
 */
export class Jobs {
  private readonly tickets = new Map<number, Ticket>();
  private serial = 0;

  constructor(
    private readonly queue: Queue,
    private readonly redis: Redis,
    private readonly envelope: Envelopes["job"],
  ) {}

  run(item: string): Promise<Answer> {
    return new Promise((settle) => {
      const number = ++this.serial;
      const ticket = { item, settle, job: "", missed: 0 };
      this.tickets.set(number, ticket);
      this.post(number, ticket).catch(() => {
        // It will be found missing.
      });
    });
  }

  settle(number: number, answer: Answer): void {
    this.tickets.get(number)?.settle(answer);
    this.tickets.delete(number);
  }

  settleAll(answer: Answer): void {
    for (const number of this.tickets.keys()) this.settle(number, answer);
  }

  /** Posts again the jobs that Redis has lost, or that a stopped worker gave up. */
  async reconcile(): Promise<void> {
    const awaited = [...this.tickets];
    const live = new Set(await this.queue.getRanges(["wait", "active"], 0, -1));
    const failed = new Set(await this.queue.getRanges(["failed"], 0, -1));
    for (const [number, ticket] of awaited) {
      ticket.missed = live.has(ticket.job) ? 0 : ticket.missed + 1;
      if (ticket.missed < LOOKS_BEFORE_LOST || !this.tickets.has(number)) continue;
      if (failed.has(ticket.job))
        this.settle(number, { error: "Each worker that took this item died." });
      else await this.post(number, ticket);
    }
    const jobKeys = [...live, ...failed].map((job) => this.queue.toKey(job));
    // This key's own expiry is the clock by which BullMQ looks for dead workers' jobs.
    const { "stalled-check": _, ...queueKeys } = this.queue.keys;
    await letExpire(this.redis, [...Object.values(queueKeys), ...jobKeys]);
  }

  private async post(number: number, ticket: Ticket): Promise<void> {
    const jobId = `job-${++this.serial}`;
    Object.assign(ticket, { job: jobId, missed: 0 });
    const data = this.envelope.seal({ ticket: number, item: ticket.item });
    await this.queue.add("item", data, { jobId, removeOnComplete: true });
    await letExpire(this.redis, [this.queue.toKey(jobId)]);
  }
}
