import { defaultPolicy, type Policy } from "../../guard/policy.js";
import { fixedPolicy, type LivePolicy, watchPolicy } from "../../proxy/live-policy.js";
import { loadPolicy } from "../../proxy/load-policy.js";
import { tell, tellError } from "../output.js";

export function readPolicyFlag(file: string | undefined): Promise<Policy> {
  return loadPolicy(file, (warning) => tell(`warning: ${warning}`));
}

/** The policy of `--policy`, kept up to date. It protects its own file and `ownFiles`. */
export async function followPolicy(
  file: string | undefined,
  ownFiles: readonly (string | undefined)[],
): Promise<LivePolicy> {
  if (file === undefined) return fixedPolicy(defaultPolicy(), ownFiles);
  const live = await watchPolicy(file, {
    ownFiles,
    read: readPolicyFlag,
    onReload(policy): void {
      tell(`Reloaded the policy from ${file}.`);
      warnOfMonitor(policy);
    },
    onRefusal(error): void {
      tellError(error);
      tell("warning: The last good policy stays in force.");
    },
  });
  warnOfMonitor(live.current());
  return live;
}

function warnOfMonitor({ mode }: Policy): void {
  if (mode === "monitor") tell("warning: In monitor mode nothing is blocked or changed.");
}
