import { truncate } from "../../text/printable.js";
import { KEY_VARIABLE } from "./seal.js";

/** Workers speak twice a second. */
const SILENT_MS = 15_000;
/** Time for every worker that is listening to have spoken. */
const ROLL_CALL_MS = 2000;
const LONGEST_REFUSAL = 800;

/** The workers that have answered a run, as its submitter knows them. */
export class Crew {
  private readonly workers = new Map<string, { heardAt: number; refusal?: string }>();
  private lastHeardAt = performance.now();
  private rollCallAt = performance.now() + ROLL_CALL_MS;
  private saidNobody = false;
  private saidStranger = false;

  constructor(
    private readonly queue: string,
    private readonly tell: (message: string) => void,
  ) {}

  hear(worker: string, cause: string | undefined): void {
    const name = `Worker ${truncate(worker, 100)}`;
    const refusal = cause && `${name} refused the run. ${truncate(cause, LONGEST_REFUSAL)}`;
    const known = this.workers.get(worker);
    if (refusal && refusal !== known?.refusal) this.tell(`warning: ${refusal}`);
    else if (known === undefined) this.tell(`${name} has joined.`);
    this.lastHeardAt = performance.now();
    this.saidNobody = false;
    this.workers.set(worker, { heardAt: this.lastHeardAt, refusal });
  }

  hearStranger(): void {
    if (this.saidStranger) return;
    this.saidStranger = true;
    this.tell(
      `warning: A reply was ignored: it is damaged, or from a worker with another ${KEY_VARIABLE}.`,
    );
  }

  /** While Redis is away no worker can speak. */
  allowTime(): void {
    this.rollCallAt = performance.now() + 2 * ROLL_CALL_MS;
  }

  /** Says so if nobody is there. Gives a refusal if all who are there have refused. */
  callRoll(): string | undefined {
    const now = performance.now();
    if (now < this.rollCallAt) return undefined;
    const present = [...this.workers.values()].filter(({ heardAt }) => now - heardAt < SILENT_MS);
    if (present.length === 0 && !this.saidNobody) {
      this.saidNobody = true;
      this.tell(
        `No worker is listening at ${this.queue}. Waiting for \`assay worker --queue URL\`.`,
      );
    }
    return present.every(({ refusal }) => refusal) ? present[0]?.refusal : undefined;
  }

  /** For how long no worker has spoken. */
  silenceMs(): number {
    return performance.now() - this.lastHeardAt;
  }
}
