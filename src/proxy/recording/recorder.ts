import { createMemories, type Memories } from "../../guard/memory/memories.js";
import type { Policy } from "../../guard/policy.js";
import type { Verdict } from "../../record/recording.js";
import { digestOf } from "../../secrets/fingerprints.js";
import type { Judgement } from "../judgement.js";
import { Disguise } from "./disguise.js";
import { rejudge, verdictsOf } from "./turn.js";
import { openRecording } from "./writer.js";

/** A request that has been judged, and who sent it. */
export interface Judged {
  judgement: Judgement;
  policy: Policy;
  client: string;
  credentials: readonly string[];
}

export interface Recorder {
  add(judged: Judged): void;
  close(): void;
}

/** Saves turns with stand-ins for their secrets. `liveMemoryOf` is the proxy's own memory. */
export function openRecorder(path: string, liveMemoryOf: Memories): Recorder {
  const writer = openRecording(path);
  const disguise = new Disguise();
  const memoryOf = createMemories(Date.now);
  return {
    add({ judgement, policy, client, credentials }): void {
      const { conversation, replies } = judgement;
      const screened = judgement.account().checked.request !== undefined;
      const real = { client: digestOf(client).toString(36), conversation, replies, screened };
      disguise.learn(real, credentials, policy, liveMemoryOf(client));
      const turn = disguise.turn(real);
      const verdicts = verdictsOf(judgement);
      // A stand-in could change a decision. Only now, with the real one at hand, can that be seen.
      const exact = gistOf(rejudge(turn, policy, memoryOf)) === gistOf(verdicts);
      const shown = verdicts.map((verdict) => ({ ...disguise.fields(verdict), on: verdict.on }));
      writer.write(turn, { own_files: policy.ownFiles, verdicts: shown, exact });
    },
    close: writer.close,
  };
}

function gistOf(verdicts: readonly Verdict[]): string {
  return [...new Set(verdicts.map(({ on, rule }) => `${on} ${rule}`))].sort().join();
}
