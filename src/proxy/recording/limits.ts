import { MEGABYTE } from "../../input/bounded.js";

/** The most messages, or tools, in one turn. */
export const LONGEST_LIST = 100_000;

/** Past either, the writer begins a new section, which bounds what it and a replay must hold. */
export const FULL_SECTION = { bytes: 128 * MEGABYTE, references: 8_000_000 };

/** A full section and the turn that filled it. The guard writes none that is larger. */
export const LARGEST_SECTION = {
  bytes: 384 * MEGABYTE,
  references: FULL_SECTION.references + 2 * LONGEST_LIST,
};
