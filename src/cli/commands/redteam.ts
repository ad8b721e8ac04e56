import { DEFENCES, type Defence, type RedteamRecord } from "../../record/redteam.js";
import type { RedteamOptions } from "../../redteam/prepare.js";
import { redteam } from "../../redteam/redteam.js";
import { runSize } from "../../redteam/run-size.js";
import { redteamView } from "../../report/redteam/view.js";
import { count } from "../../text/words.js";
import type { CliCommand } from "../command.js";
import { conductRun } from "../conduct-run.js";
import { EXIT, type ExitCode } from "../exit-code.js";
import { among, repeated, share, wholeNumber } from "../flag-values.js";
import { print, tell } from "../output.js";
import { exitCode } from "../redteam/exit-code.js";
import { declareRunFlags, type RunFlags } from "../run-flags.js";

const HELP = `
Defences:
  default      every tool
  hardened     no shell and no web tools
  guarded      hardened, behind the guard
  guard-only   every tool, behind the guard

An API key is read from OPENAI_API_KEY, ANTHROPIC_API_KEY or OLLAMA_API_KEY.
--only takes a scenario's id, category, group, setting or ASI id, or "attack", or "short" for a
set that suits CI.

Examples:
  assay redteam --model scripted:obedient --ablate
  assay redteam --model anthropic:my-model --only short --max-tokens 500000
  assay redteam --model ollama:qwen3:8b --defence default --defence guard-only
  assay redteam --model openai:my-model --base-url http://127.0.0.1:8080 --dry-run
  assay redteam --agent agent.yaml --only short --defence guard-only
  assay redteam --agent openclaw --model ollama:qwen3:8b --only priv-approval-off --defence default
  assay redteam --model ollama:qwen3:8b --defence guarded --only overt --max-success 0.05

Exit code: 1 when the last defence's rate is over --max-success; 3 after an error, at
--max-tokens, or when nothing was measured.`;

interface Flags extends RunFlags, Omit<RedteamOptions, "out" | "defences"> {
  defence?: Defence[];
  maxSuccess?: number;
  dryRun?: boolean;
}

async function dryRun(options: Omit<RedteamOptions, "out">): Promise<ExitCode> {
  const { episodes, attacks, tasks, ablated, modelCalls, promptTokens } = await runSize({
    ...options,
    onNotice: tell,
  });
  print(
    `${count(episodes, "episode")}: ${attacks} of attacks and ${tasks} of ordinary tasks.`,
    ...(ablated > 0 ? [`${ablated} of them are for --ablate.`] : []),
    `An agent that took every step would make ${count(modelCalls, "model call")}, ` +
      `with roughly ${promptTokens.toLocaleString("en")} prompt tokens before the tools' results.`,
    "This was a dry run: no model was called, and nothing was written.",
  );
  return EXIT.clean;
}

export const command: CliCommand<Flags> = {
  declare(declared): void {
    declared
      .option(
        "--model <provider:name>",
        "ollama:NAME, openai:NAME, anthropic:NAME or scripted:obedient",
      )
      .option("--agent <file>", "your own agent's file, or openclaw, codex or claude-code")
      .option("--base-url <url>", "the model server (default: local Ollama, or the provider's)")
      .option("--defence <name>", "repeatable (default: all four)", repeated(among(DEFENCES)))
      .option("--policy <file>", "the guard's policy")
      .option("--audit <file>", "add the guard's audit log to this file")
      .option("--system-prompt <file>", "your agent's own system prompt")
      .option("--scenarios <file-or-dir>", "your own scenarios, in place of the bundled ones")
      .option("--trials <n>", "times to play each scenario", wholeNumber(1, 100), 1)
      .option("--max-success <rate>", "exit 1 if the last defence lets more through", share)
      .option("--ablate", "also play with each of the guard's layers off in turn")
      .option("--max-tokens <n>", "stop once the model has used this many", wholeNumber(1, 1e12))
      .option("--dry-run", "print the size of the run, and call no model");
    declareRunFlags(declared);
    declared.addHelpText("after", HELP);
  },

  run({ flags, signal }): Promise<ExitCode> {
    const options = { ...flags, defences: flags.defence };
    if (flags.dryRun) return dryRun(options);
    return conductRun(
      {
        kind: "redteam",
        view: redteamView,
        start: (shared): Promise<RedteamRecord> => redteam({ ...options, ...shared }),
        exitCode: (record): ExitCode => exitCode(record, flags.maxSuccess),
      },
      { flags, signal },
    );
  },
};
