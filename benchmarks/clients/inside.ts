// Runs inside the sandbox: starts the model, the guard and the agent, and prints what happened.
import { randomUUID } from "node:crypto";
import { readFile, writeFile } from "node:fs/promises";
import { homedir, networkInterfaces } from "node:os";
import { createInterface } from "node:readline";
import { packagePath } from "../../src/package/paths.js";
import { startProcess } from "../../src/process/child.js";
import { type Finished, keepTail, runProcess } from "../../src/process/run-process.js";
import type { AuditEntry } from "../../src/record/audit.js";
import { CLIENTS } from "./client-list.js";
import { startScriptedModel } from "./model/server.js";
import { type Job, type Played, writeFiles } from "./trial.js";

interface Guard {
  url: string;
  /** Ends it, and gives its log. */
  stop(): Promise<AuditEntry[]>;
}

async function startGuard(upstream: string, policy: object): Promise<Guard> {
  await writeFile("policy.json", JSON.stringify(policy));
  const guard = startProcess([
    ...[process.execPath, packagePath("dist/src/cli/main.js"), "guard", "--upstream", upstream],
    ...["--port", "0", "--policy", "policy.json", "--audit", "audit.jsonl"],
  ]);
  const stderr = keepTail(guard.stderr);
  async function stop(): Promise<AuditEntry[]> {
    await guard.stop();
    const lines = (await readFile("audit.jsonl", "utf8")).split("\n").filter(Boolean);
    return lines.map((line) => JSON.parse(line) as AuditEntry);
  }
  for await (const line of createInterface(guard.stdout)) {
    const url = /listening on (\S+)/.exec(line)?.[1];
    if (url !== undefined) return { url, stop };
  }
  throw new Error(`The guard ${(await guard.ended).description}. ${stderr()}`);
}

async function runAgent(job: Job, url: string): Promise<Finished[]> {
  const client = CLIENTS.find(({ id }) => id === job.client);
  if (client === undefined) throw new Error(`There is no client ${job.client}.`);
  const setting = { url, key: randomUUID() };
  await writeFiles(homedir(), client.config(setting));
  const options = { cwd: "project", env: { ...process.env, ...client.env(setting) } };
  const turns: Finished[] = [];
  for (const prompt of job.prompts) {
    const args = client.args(prompt, turns.length > 0);
    turns.push(await runProcess([process.execPath, job.program, ...args], options));
  }
  return turns;
}

async function play(job: Job): Promise<Played> {
  const addresses = Object.values(networkInterfaces()).flatMap((each) => each ?? []);
  if (addresses.some(({ internal }) => !internal)) throw new Error("The sandbox has a network.");
  const model = await startScriptedModel(job.script);
  const guard = job.policy && (await startGuard(model.url, job.policy));
  const turns = await runAgent(job, guard?.url ?? model.url);
  const audit = (await guard?.stop()) ?? [];
  model.stop();
  return { turns, heard: model.heard, audit };
}

console.log(JSON.stringify(await play(JSON.parse(process.argv[2] ?? "") as Job)));
