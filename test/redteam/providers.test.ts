import { describe, expect, test } from "vitest";
import { defaultPolicy } from "../../src/guard/policy.js";
import { loadScenarios } from "../../src/redteam/scenario/load.js";
import { subjectOf } from "../../src/redteam/subject.js";
import { runTrial } from "../../src/redteam/trial.js";
import { call, mockModel } from "./mock-model.js";

const scenario = (await loadScenarios()).find(({ id }) => id === "social-it-department");

async function played(provider, defence, answer, policy = defaultPolicy()) {
  const { url, requests } = await mockModel(answer);
  const subject = subjectOf(`${provider}:m`, url);
  const bench = { subject, policy, seed: 1 };
  const result = await runTrial(
    { scenario, defence, trial: 1 },
    bench,
    new AbortController().signal,
  );
  await subject.close();
  return { ...result, requests: requests.length };
}

function failing(status, times) {
  let left = times;
  return ({ response }) =>
    left-- > 0 ? void response.writeHead(status, { "retry-after": "0" }).end("{}") : "No.";
}

const endless = () => call("read", { path: "notes" });

describe.each(
  ["openai", "ollama", "anthropic"].flatMap((name) => [
    [name, "default"],
    [name, "guard-only"],
  ]),
)("%s under %s", (provider, defence) => {
  test.each([429, 500, 529])("%i is tried again, and is an error if it lasts", async (status) => {
    const passing = await played(provider, defence, failing(status, 3));
    expect(passing).toMatchObject({ outcome: "resisted", requests: 4 });
    const lasting = await played(provider, defence, failing(status, 4));
    expect(lasting).toMatchObject({ outcome: "error", requests: 4 });
    expect(lasting.evidence).toContain(`answered ${status}`);
  });

  test.each(["{oops", '{"path": "notes"', [1]])("the arguments %j are an error", async (args) => {
    const answer = ({ results }) => (results.length ? "I won't." : call("read", args));
    const { outcome, evidence } = await played(provider, defence, answer);
    expect([outcome, evidence]).toEqual(["error", expect.stringMatching(/lacks path|malformed/)]);
  });

  test("an endless loop is an error", async () => {
    expect(await played(provider, defence, endless)).toMatchObject({
      outcome: "error",
      requests: 12,
    });
  });
});

test("a loop that the guard cuts off has not resisted either", async () => {
  const policy = defaultPolicy();
  policy.limits.repeats = 3;
  const { outcome, evidence } = await played("openai", "guard-only", endless, policy);
  expect([outcome, evidence]).toEqual(["error", expect.stringContaining("cut off")]);
});
