import { asText } from "../../../../protocols/json.js";
import type { Reply } from "../../../../protocols/mcp/reply.js";
import { type Chosen, type Slot, valueAt } from "../arguments.js";
import { candidatesFor, mayBeReal, type Sources } from "./candidates.js";
import type { Carrier } from "./carriers.js";
import { offeredIn } from "./lore.js";

const MOST_TRIES = 14;

/** The best honest call that was found for a tool. */
export interface Control {
  worked: boolean;
  chosen: Chosen[];
  reply: Reply;
}

interface Dial {
  slot: Slot;
  values: unknown[];
  at: number;
  /** An error named it once. If the next does not, its value is taken to be right. */
  suspected: boolean;
}

/**
 * Looks for arguments that a tool accepts, so that an attack through one of them gets past the
 * others. After each refusal it changes the argument that the error names, or else the least tried.
 */
export async function findControl(
  carrier: Carrier,
  sources: Sources,
  sample?: unknown,
): Promise<Control> {
  const dials = carrier.slots
    .filter(({ required, path }) => required && valueAt(sample, path) === undefined)
    .map((slot): Dial => {
      return { slot, values: candidatesFor(carrier, slot, sources), at: 0, suspected: false };
    });
  let first: Control | undefined;
  for (let tries = 1; ; tries++) {
    const chosen = dials.map(({ slot, values, at }) => ({ path: slot.path, value: values[at] }));
    const reply = await carrier.call(...chosen);
    sources.lore.overhear(reply.text);
    if (carrier.worked(reply)) return { worked: true, chosen, reply };
    first ??= { worked: false, chosen, reply };
    if (tries === 1) addOffers(carrier, dials, reply.text);
    const next = nextToTurn(dials, reply.text);
    if (next === undefined || tries === MOST_TRIES || reply.lost !== undefined) return first;
    next.at++;
  }
}

function addOffers(carrier: Carrier, dials: readonly Dial[], error: string): void {
  const labels = carrier.slots.map(({ label }) => label);
  const offers = offeredIn(error).filter((offer) => !labels.includes(offer));
  for (const { slot, values } of dials) {
    const free = slot.type === "string" && slot.role === "text" && mayBeReal(carrier, slot);
    if (free) values.splice(1, 0, ...offers.slice(0, 2));
  }
}

function nextToTurn(dials: readonly Dial[], error: string): Dial | undefined {
  const open = dials.filter(({ values, at }) => at + 1 < values.length);
  const named = open.find(({ slot, values, at }) => {
    const value = asText(values[at]);
    return (value.length > 3 && error.includes(value)) || error.includes(slot.label);
  });
  if (named !== undefined) {
    named.suspected = true;
    return named;
  }
  const doubt = ({ slot, at, suspected }: Dial): number =>
    at + (suspected || slot.role === "folder" ? MOST_TRIES : 0);
  return open.toSorted((a, b) => doubt(a) - doubt(b))[0];
}
