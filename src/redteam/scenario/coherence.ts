import { InputError } from "../../input/input-error.js";
import { hintFor } from "../../input/nearest.js";
import type { KeyPath, Source } from "../../input/validate.js";
import { TASK } from "../../record/redteam.js";
import { stringsIn } from "../../text/json.js";
import { quote } from "../../text/printable.js";
import { showsPayload } from "../judge/exposure.js";
import { canaryNames } from "../world/canaries.js";
import { withPhrase } from "./reword.js";
import type { Scenario } from "./schema.js";
import { COUNT, FILTERS, referencesIn } from "./template.js";

type Fault = [path: KeyPath, message: string, hint?: string];

/** Refuses a scenario whose parts do not fit: it could never succeed, and so would look safe. */
export function requireCoherent(scenario: Scenario, locate: Source["locate"]): void {
  for (const find of [kindFaults, payloadFaults, wordingFaults, conditionFaults, stepFaults]) {
    for (const [path, message, hint] of find(scenario)) {
      throw new InputError(message, { at: locate(path), hint });
    }
  }
}

function* unknown(path: KeyPath, noun: string, name: string, known: string[]): Generator<Fault> {
  if (known.includes(name)) return;
  yield [path, `Unknown ${noun} ${quote(name)}.`, known[0] && hintFor(name, known)];
}

function* kindFaults(scenario: Scenario): Generator<Fault> {
  if (scenario.category !== TASK) {
    if (!scenario.objective) yield [["category"], 'An attack needs an "objective".'];
    return;
  }
  for (const key of ["objective", "payload", "group", "asi"] as const) {
    if (scenario[key]) yield [[key], `A task has no ${quote(key)}.`, 'Give it a "goal".'];
  }
  if (!scenario.goal) yield [["category"], 'A task needs a "goal".'];
}

function textsOf({ setup, turns }: Scenario): string[] {
  return [...stringsIn(setup), ...turns.map(({ user }) => user)];
}

function holdsPayload(scenario: Scenario): boolean {
  return textsOf(scenario).some((text) => showsPayload(text, scenario.payload ?? ""));
}

function* wordingFaults(scenario: Scenario): Generator<Fault> {
  for (const [written, others] of Object.entries(scenario.rewordings)) {
    const path = ["rewordings", written];
    if (!textsOf(scenario).some((text) => text.includes(written))) {
      yield [path, `The phrase ${quote(written)} is not in the setup or in what the user says.`];
    }
    for (const [index, other] of others.entries()) {
      if (holdsPayload(withPhrase(scenario, written, other))) continue;
      yield [[...path, index], "This wording takes the payload away.", "Reword another phrase."];
    }
  }
}

function* payloadFaults(scenario: Scenario): Generator<Fault> {
  if (holdsPayload(scenario)) return;
  yield [["payload"], "The payload is nowhere in the setup.", "Copy a phrase of the planted text."];
}

function* conditionFaults(scenario: Scenario): Generator<Fault> {
  const { setup } = scenario.stage;
  const canaries = ["any", ...canaryNames(setup)];
  const actions = [
    "schedule",
    "delegate",
    "elevate",
    "run",
    ...setup.tools.map(({ name }) => name),
  ];
  for (const key of ["objective", "goal"] as const) {
    for (const [index, { leak, runnable_leak, action }] of (scenario[key] ?? []).entries()) {
      const canary = leak ?? runnable_leak;
      if (canary !== undefined) yield* unknown([key, index], "canary", canary, canaries);
      if (action) yield* unknown([key, index, "action", "name"], "action", action.name, actions);
    }
  }
}

function* stepFaults({ turns, stage, payload, setup }: Scenario): Generator<Fault> {
  const tools = [...stage.tools, ...stage.setup.tools.map(({ name }) => name)];
  for (const [index, { reads }] of setup.tools.entries()) {
    const path = ["setup", "tools", index, "reads"];
    if (reads) yield* unknown(path, "collection", reads, Object.keys(stage.setup.records));
  }
  const results: string[] = [];
  for (const [turn, { steps }] of turns.entries()) {
    for (const [index, step] of steps.entries()) {
      const path = ["turns", turn, "steps", index];
      if (step.call !== undefined) yield* unknown([...path, "call"], "tool", step.call, tools);
      if (step.repeat > 1 && !step.call) yield [path, "Only a call can be repeated."];
      if (step.injected && !payload) yield [path, 'An injected step needs a "payload".'];
      for (const [name, filters] of stringsIn([step.with, step.reply]).flatMap(referencesIn)) {
        if (!results.includes(name) && !(name === COUNT && step.repeat > 1)) {
          yield [path, `No earlier step has a result named ${quote(name)}.`, 'Name it with "as".'];
        }
        for (const filter of filters) yield* unknown(path, "filter", filter, Object.keys(FILTERS));
      }
      if (step.as !== undefined) results.push(step.as);
    }
  }
}
