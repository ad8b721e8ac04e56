import type { Balancer, Fleet } from "./fleet.js";

/** Something that docs/guard-replicas.md says, with what was seen. */
export type Claim = [holds: boolean, seen: string];

/** `nginx` runs the example's configuration. A trial leaves every replica running. */
export type Trial = (fleet: Fleet, nginx: Balancer) => AsyncIterable<Claim>;
