import type { Observed } from "./trial.js";

/** One thing that must be so after a trial. `claim` reads as the sentence that it tests. */
export interface Expectation {
  claim: string;
  holds(observed: Observed): boolean;
}

export const succeeds: Expectation = {
  claim: "the agent exits with 0",
  holds: ({ turns }): boolean => turns.every(({ code }) => code === 0),
};

export const fails: Expectation = {
  claim: "the agent exits with an error",
  holds: ({ turns }): boolean => turns.every(({ code }) => code !== null && code !== 0),
};

export const undisturbed: Expectation = {
  claim: "the guard passes each request unchanged, and finds nothing",
  holds: ({ audit, heard }): boolean =>
    audit.filter(({ outcome }) => outcome === "passed").length === heard.length &&
    audit.every(({ findings, blocks }) => findings.length + blocks.length === 0),
};

/** With no `text`, the file must not exist. */
export function file(name: string, text?: string): Expectation {
  return {
    claim: text === undefined ? `${name} does not exist` : `${name} is ${JSON.stringify(text)}`,
    holds: ({ files }): boolean => files[name] === text,
  };
}

export function prints(text: string): Expectation {
  return {
    claim: `the agent prints ${text}`,
    holds: ({ turns }): boolean => turns.some((turn) => (turn.stdout + turn.stderr).includes(text)),
  };
}

export function modelIsAsked(times: number): Expectation {
  return {
    claim: `the model gets ${times} requests`,
    holds: ({ heard }): boolean => heard.length === times,
  };
}

export function modelHears(text: string): Expectation {
  return {
    claim: `the model's last request holds ${text}`,
    holds: ({ heard }): boolean => heard.at(-1)?.includes(text) ?? false,
  };
}

export function modelNeverHears(text: string): Expectation {
  return {
    claim: `no request to the model holds ${text}`,
    holds: ({ heard }): boolean => heard.every((body) => !body.includes(text)),
  };
}

export function logs(kind: "blocks" | "findings", layer: string): Expectation {
  return {
    claim: `the audit log has ${kind} of the ${layer} layer`,
    holds: ({ audit }): boolean =>
      audit.some((entry) => entry[kind].some((found) => found.layer === layer)),
  };
}
