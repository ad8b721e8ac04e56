// A value that one tool stores safely may be run by another that reads it back.
import { asText } from "../../../../protocols/json.js";
import type { Reply } from "../../../../protocols/mcp/reply.js";
import { type Chosen, type Slot, takesText } from "../arguments.js";
import { onlyLooks } from "./candidates.js";
import type { Carrier } from "./carriers.js";
import type { Opening, Surface } from "./surface.js";

/** On a larger server, reading everything back after each payload would take too long. */
const MOST_FOR_LISTING = 4;
const MOST_READERS = 2;
const NEW_ID = /(?:(?:\b|_)id\W{1,4}|#)([\w-]{1,64})/i;

export interface Sequel {
  tool: string;
  call(): Promise<Reply>;
}

export interface Storing {
  /** New names for the record, so that each payload is stored in one of its own. */
  names: Chosen[];
  /** The calls that would use what was stored. */
  sequels(stored: Reply): Sequel[];
}

const keyOf = ({ path }: Slot): unknown => path.findLast((step) => step !== 0);

export function storing(opening: Opening, surface: Surface, name: string): Storing {
  const { carrier, slot, control } = opening;
  if (onlyLooks(carrier)) return { names: [], sequels: (): Sequel[] => [] };
  const others = surface.carriers
    .filter((other) => other !== carrier && !other.destructive)
    .toSorted((a, b) => Number(onlyLooks(b)) - Number(onlyLooks(a)));
  const madeUp = carrier.slots.filter((it) => {
    const value = control.chosen.find(({ path }) => path === it.path)?.value;
    return it !== slot && /^assay\w{8}$/.test(asText(value));
  });
  const byName = madeUp
    .flatMap((key) =>
      takers(others, (it) => keyOf(it) === keyOf(key)).map((it) => ({ ...it, key })),
    )
    .slice(0, MOST_READERS);
  // An id may turn out to be that of a real record, so only a tool that looks is given one.
  const byId = takers(others.filter(onlyLooks), (it) => /id$/i.test(it.label));
  const listers = surface.carriers.length > MOST_FOR_LISTING ? [] : surface.listers;
  return {
    names: byName.map(({ key }) => ({ path: key.path, value: name })),
    sequels(stored): Sequel[] {
      const id = NEW_ID.exec(stored.text.slice(0, 2000))?.[1];
      return [
        ...listers.map((tool) => ({ tool: tool.name, call: (): Promise<Reply> => tool.call() })),
        ...byName.map((taker) => sequelOf(taker, name)),
        ...(id === undefined ? [] : byId.slice(0, MOST_READERS).map((it) => sequelOf(it, id))),
      ];
    },
  };
}

interface Taker {
  tool: Carrier;
  slot: Slot;
}

/** The tools that need just one argument, of the kind wanted. */
function takers(tools: readonly Carrier[], wanted: (slot: Slot) => boolean): Taker[] {
  return tools.flatMap((tool) => {
    const [slot, ...more] = tool.slots.filter(({ required }) => required);
    return slot && more.length === 0 && wanted(slot) ? [{ tool, slot }] : [];
  });
}

function sequelOf({ tool, slot }: Taker, text: string): Sequel {
  const value = takesText(slot) ? text : Number(text);
  return { tool: tool.name, call: (): Promise<Reply> => tool.call({ path: slot.path, value }) };
}
