import { growth } from "./guard/growth.js";
import { load } from "./guard/load.js";
import { rivals, roundTrip } from "./guard/round-trip.js";
import { stalls } from "./guard/stalls.js";
import type { Part } from "./part.js";
import { report, reportFormats } from "./report/parts.js";
import { score } from "./score/part.js";
import { startUp } from "./start-up.js";

export const PARTS: readonly Part[] = [
  roundTrip,
  rivals,
  load,
  growth,
  stalls,
  startUp,
  score,
  report,
  reportFormats,
];
