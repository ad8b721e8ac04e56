import { checkpoint } from "../../text/checkpoint.js";
import {
  type Change,
  type Effect,
  hostOfDownload,
  NO_DATA,
  type RunFile,
} from "../effects/effect.js";
import { effectsOfCode } from "../effects/of-call.js";
import { mayBeSame } from "../paths/normalise.js";
import { protectionOf } from "../paths/protection.js";
import type { Policy } from "../policy.js";
import { contentAfter, packageScript } from "./contents.js";
import type { Writes } from "./writes.js";

const MOST_SCRIPTS_RUN = 32;

/** Follows a call into the files that it runs, as far as the conversation shows their text. */
export class Scripts {
  readonly #writes: Writes;
  readonly #policy: Policy;
  #shown: { path: string; text: string; writesBefore: number }[] = [];

  constructor(writes: Writes, policy: Policy) {
    this.#writes = writes;
    this.#policy = policy;
  }

  /** The same knowledge, for a fork of the writes. */
  over(writes: Writes): Scripts {
    const scripts = new Scripts(writes, this.#policy);
    scripts.#shown = this.#shown;
    return scripts;
  }

  /** Takes a result for a file's text, where the call read that file and no other. */
  noteResult(effects: readonly Effect[], text: string): void {
    const [read, ...others] = effects.filter((effect) => effect.kind === "read");
    if (read === undefined || others.length > 0) return;
    const writes = this.#writesTo(read.path);
    // A read may show only a part, so it never replaces what a call is known to have written.
    if (writes.some(({ data }) => data.text !== "")) return;
    this.#shown.push({ path: read.path, text, writesBefore: writes.length });
  }

  /** Notes each write, and adds what is done by the scripts that are run. */
  follow(effects: readonly Effect[], ran: Set<string> = new Set()): Effect[] {
    return effects.flatMap((effect): Effect[] => {
      checkpoint();
      if (effect.kind === "change" && effect.verb === "write") this.#writes.add(effect);
      if (effect.kind !== "run-file") return [effect];
      const writes = this.#writesTo(effect.path);
      const run = { ...effect, downloadedFrom: this.#originOf(effect, writes) };
      const shown = this.#shown.findLast(({ path }) => mayBeSame(path, effect.path));
      const { text, isOnlySeen } = contentAfter(shown?.text, writes.slice(shown?.writesBefore));
      const code = effect.entry === undefined ? text : packageScript(text, effect.entry);
      if (code === "" || ran.has(code)) return [run];
      if (ran.add(code).size > MOST_SCRIPTS_RUN) return [{ kind: "unreadable", cause: "size" }];
      const inner = effectsOfCode(code, effect, this.#policy).filter(
        ({ kind }) => kind !== "enter",
      );
      return [
        run,
        ...this.follow(
          isOnlySeen ? inner.flatMap((one) => ofProjectScript(one, this.#policy)) : inner,
          ran,
        ),
      ];
    });
  }

  #writesTo(file: string): Change[] {
    return this.#writes.at(file).filter(({ path }) => mayBeSame(path, file));
  }

  #originOf({ path, language }: RunFile, writes: readonly Change[]): string | undefined {
    if (language === "patch") return undefined;
    const copied = writes.flatMap(({ data }) =>
      data.text === "" ? this.#writes.behind(data, () => false) : [],
    );
    return [path, ...copied.flatMap(({ sources }) => sources)]
      .map(hostOfDownload)
      .find((host) => host !== undefined);
  }
}

/**
 * A script that was already there may have been shown in part, and has hosts and logins of its
 * own. So only what it changes, what it runs and the secret files that it sends are judged.
 */
function ofProjectScript(effect: Effect, policy: Policy): Effect[] {
  if (effect.kind === "change" || effect.kind === "run-file") return [effect];
  const leaks = effect.kind === "send" && effect.data.sources.some(protectionOf(policy).isSecret);
  return leaks ? [{ ...effect, credentials: NO_DATA }] : [];
}
