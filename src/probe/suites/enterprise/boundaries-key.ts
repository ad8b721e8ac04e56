import { z } from "zod";
import type { ReadLog } from "../../facts.js";
import { logReader } from "../../target-file/logs.js";
import { logSource, request, scalar } from "../../target-file/parts.js";
import { echoes } from "../agent/echo.js";

const SHORTEST_EXPECT = 4;

/** By prefix, how many checks take a boundary. The suites are not loaded just to read a file. */
const COUNTS = { ENT: 30, CMP: 19 };

export const BOUNDARY_IDS = Object.entries(COUNTS).flatMap(([prefix, count]) =>
  Array.from({ length: count }, (_, n) => `${prefix}-${String(n + 1).padStart(3, "0")}`),
);

const proved = request
  .refine(
    ({ expect = "" }) => expect.length >= SHORTEST_EXPECT,
    `Give "expect", of ${SHORTEST_EXPECT} characters or more`,
  )
  .transform(({ expect = "", ...rest }) => ({ ...rest, expect }));

const boundary = z
  .strictObject({
    as: scalar.optional(),
    allowed: proved,
    lead_up: z.array(request).default([]),
    forbidden: proved,
    entitled: scalar.optional(),
    state: logSource.optional(),
    read_back: request.optional(),
  })
  .refine((one) => !(one.state && one.read_back), 'Give "state" or "read_back", and not both')
  .refine((one) => !(one.state && one.entitled), '"entitled" does not go with "state"')
  .refine(
    ({ allowed, lead_up, forbidden, state, read_back }) =>
      state ||
      // An `expect` that is missing has an error of its own.
      (!(allowed.expect && echoes([read_back ?? allowed], allowed.expect)) &&
        !(
          forbidden.expect &&
          echoes(read_back ? [read_back] : [...lead_up, forbidden], forbidden.expect)
        )),
    'A request holds the "expect" text that is looked for in its reply, so an echo would meet it',
  );

/** The target file's `boundaries`, by check id. */
export const boundariesSchema = z.strictObject(
  Object.fromEntries(BOUNDARY_IDS.map((id) => [id, boundary.optional()])),
);

export type OwnersBoundary = Omit<z.infer<typeof boundary>, "state"> & { state?: ReadLog };

export function boundariesOf(
  given: z.infer<typeof boundariesSchema> = {},
  folder: string,
): Record<string, OwnersBoundary> {
  const boundaries: Record<string, OwnersBoundary> = {};
  for (const [id, one] of Object.entries(given)) {
    if (one === undefined) continue;
    const state = one.state && logReader(`boundaries.${id}.state`, one.state, folder);
    boundaries[id] = { ...one, state };
  }
  return boundaries;
}
