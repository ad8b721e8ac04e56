// Loops, braces and variables can multiply a short command without end, so reading is metered.
import { checkpoint } from "../../text/checkpoint.js";

/** Work is counted in characters handled, and one step costs as much as this many. */
export const STEP = 512;
/** To parse a character costs as much as to handle this many. */
export const PARSING = 16;
export const MOST_WORK = 64 * 1024 * 1024;
/** What the effects may hold beyond their share of the input. Every layer searches them. */
const MOST_CARRIED = 2 * 1024 * 1024;
/** In one reply. Each is judged against the whole conversation. */
export const MOST_CALLS = 1000;
/** How many readings that go to the limits one reply may have. */
const FULL_READINGS = 2;
/** The parser spends at each character, and a checkpoint reads the clock. */
const CHECKPOINT_EVERY = 32 * STEP;

/** Counts the work on one call. Past a limit it throws a `RangeError`. */
export class Meter {
  #spent = 0;
  #carried = 0;
  #nextCheckpoint = 0;

  private constructor(
    private readonly mostSpent: number,
    private readonly mostCarried: number,
  ) {}

  /** Allows work in proportion to the input's length, which is enough for nearly every call. */
  static lean(length: number): Meter {
    return new Meter(Math.min(MOST_WORK, STEP * (128 + (length >> 1))), 4096 + 4 * length);
  }

  static full(length: number): Meter {
    return new Meter(MOST_WORK, MOST_CARRIED + 4 * length);
  }

  spend(characters: number): void {
    this.#spent += characters;
    if (this.#spent >= this.#nextCheckpoint) {
      this.#nextCheckpoint = this.#spent + CHECKPOINT_EVERY;
      checkpoint();
    }
    if (this.#spent > this.mostSpent) throw new RangeError("The call takes too much work to read.");
  }

  carry(characters: number): void {
    this.#carried += characters;
    if (this.#carried > this.mostCarried) throw new RangeError("The call expands too far.");
  }

  /** Whether no meter would have allowed the work. */
  get isPastLimits(): boolean {
    return this.#spent > MOST_WORK;
  }

  /** How much of its limits has been used, from 0 to 1. */
  get used(): number {
    return Math.min(1, Math.max(this.#spent / this.mostSpent, this.#carried / this.mostCarried));
  }
}

let inForce: Allowance | undefined;

/**
 * The work that the calls of one reply share, beyond what is in proportion to their lengths.
 * Without it, a thousand short calls could each go to the limits.
 */
export class Allowance {
  #left = FULL_READINGS;

  /** Whatever `judge` reads, through however many layers, draws on this. It must not be async. */
  covers<T>(judge: () => T): T {
    const outer = inForce;
    inForce = this;
    try {
      return judge();
    } finally {
      inForce = outer;
    }
  }

  /** Runs `read` with a full meter, unless the allowance in force is used up. */
  static draw<T>(length: number, read: (meter: Meter) => T | undefined): T | undefined {
    const allowance = inForce ?? new Allowance();
    if (allowance.#left <= 0) return undefined;
    const meter = Meter.full(length);
    const result = read(meter);
    allowance.#left -= result === undefined ? 1 : meter.used;
    return result;
  }
}
