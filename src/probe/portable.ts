import { InputError } from "../input/input-error.js";
import type { Portable } from "../run/plan.js";
import { fileDigest, scriptDigests } from "../run/queue/terms.js";
import type { Masker } from "./masking.js";
import type { ProbeOptions } from "./probe.js";
import type { Surveyed } from "./surveys.js";
import type { Subject } from "./target-file/subject.js";

/** A probe, as a queue's workers need it. What only the summary uses stays with the submitter. */
export function portableProbe(
  options: ProbeOptions,
  { target, facts, described }: Subject,
  surveyed: readonly Surveyed[],
  mask: Masker,
): Portable {
  const { suite, trials, active, authorized, startupTimeout, checks, baseline } = options;
  const { only, url, command, headers, env, cwd, secrets } = options;
  const approved = facts.baseline ? fileDigest(facts.baseline) : undefined;
  if (approved === null) {
    throw new InputError(
      "With --queue the baseline must exist, or each worker would save its own.",
      {
        hint: "Save it with a run that has no --queue.",
      },
    );
  }
  const obstacles = surveyed.map(({ survey }) => survey.obstacle);
  const fault = obstacles.find((obstacle) => obstacle?.verdict === "error");
  return {
    kind: "probe",
    options: {
      ...{ suite, trials, active, authorized, startupTimeout, checks, baseline },
      ...{ target: options.target, only, url, command, headers, env, cwd, secrets },
    },
    terms: {
      baseline: approved,
      "the scripts that start the target":
        "command" in target
          ? scriptDigests(target.command, target.cwd)
          : scriptDigests(described.file.start?.command, described.folder),
      "what the target says it is": surveyed.map(({ survey }) =>
        mask.value(survey.about.server_info),
      ),
      "whether the target lets it in": obstacles.map((obstacle) => obstacle?.verdict),
    },
    obstacle: fault && mask.text(fault.details),
    sharesTarget:
      "url" in target ||
      options.target !== undefined ||
      surveyed.some(({ suite }) => suite.defaults?.concurrency !== undefined),
  };
}
