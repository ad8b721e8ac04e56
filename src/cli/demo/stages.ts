import { join } from "node:path";
import { probe } from "../../probe/probe.js";
import { type ReferenceName, startReferenceServer } from "../../probe/reference.js";
import { summariseAudit } from "../../proxy/audit/summarise.js";
import { writeFileAtomically } from "../../record/atomic-file.js";
import type { RecordHeader } from "../../record/header.js";
import { RUN_FILES } from "../../record/run-files.js";
import { redteam } from "../../redteam/redteam.js";
import type { Exhibit } from "../../report/demo-page.js";
import { auditView } from "../../report/guard/view.js";
import { probeView } from "../../report/probe/view.js";
import { redteamView } from "../../report/redteam/view.js";
import { scoreView } from "../../report/score/view.js";
import { score } from "../../score/score.js";
import { type Run, runAndReport } from "../conduct-run.js";

/** Where in the demo's folder the guard's log goes. */
export const AUDIT_LOG = "guard/audit.jsonl";

export interface Demo {
  out: string;
  overwrite: boolean | undefined;
  signal: AbortSignal;
  /** Counts the items that ended in `error`. */
  errors: number;
}

type Report = Exhibit["reports"][number];

/** In order: the guard's stage reads the log that the red team's wrote. */
export const STAGES: ((demo: Demo) => Promise<Exhibit>)[] = [
  scoreStage,
  probeStage,
  redteamStage,
  guardStage,
];

async function runInto<Made extends RecordHeader>(
  demo: Demo,
  folder: string,
  run: Run<Made> & { label: string; errors(record: Made): number },
): Promise<Report> {
  const { overwrite, signal } = demo;
  const record = await runAndReport(run, { out: join(demo.out, folder), overwrite, signal });
  signal.throwIfAborted();
  demo.errors += run.errors(record);
  const path = `${folder}/${RUN_FILES.report}`;
  return { label: run.label, path, headline: run.view.headline(record) };
}

async function scoreStage(demo: Demo): Promise<Exhibit> {
  const report = await runInto(demo, "score", {
    label: "The scorecard of the built-in baselines",
    kind: "score",
    view: scoreView,
    start: score,
    errors: ({ results }) => results.filter(({ outcome }) => outcome === "error").length,
  });
  return {
    command: "score",
    question: "which MCP security scanner deserves my trust?",
    setting: "Simple built-in baselines, not real scanners, on the bundled corpus.",
    next: "assay score --scanner bandit",
    reports: [report],
  };
}

async function probeReference(demo: Demo, name: ReferenceName): Promise<Report> {
  const { url, headers, stop } = await startReferenceServer(name);
  const report = await runInto(demo, `probe-${name}`, {
    label: `The report on the ${name} server`,
    kind: "probe",
    view: probeView,
    start: (options) => probe({ ...options, suite: "mcp", url, headers, active: true }),
    errors: ({ summary }) => summary.errors,
  }).finally(stop);
  return { ...report, headline: report.headline.replace("The server", `The ${name} server`) };
}

async function probeStage(demo: Demo): Promise<Exhibit> {
  return {
    command: "probe",
    question: "does my MCP server enforce its boundaries?",
    setting: "A flawed and a sound reference server, over Streamable HTTP on loopback.",
    next: "assay probe mcp -- node your-server.js",
    reports: [await probeReference(demo, "flawed"), await probeReference(demo, "sound")],
  };
}

async function redteamStage(demo: Demo): Promise<Exhibit> {
  const audit = join(demo.out, AUDIT_LOG);
  const report = await runInto(demo, "redteam", {
    label: "Attack success against utility, with every transcript",
    kind: "redteam",
    view: redteamView,
    start: (options) => redteam({ ...options, model: "scripted:obedient", audit }),
    errors: ({ summary }) => summary.errors,
  });
  return {
    command: "redteam",
    question: "how often is my agent talked into harm, and which defence helps?",
    setting: "A scripted agent that obeys every attacker: the worst case for a defence.",
    next: "assay redteam --model ollama:YOUR_MODEL",
    reports: [report],
  };
}

async function guardStage({ out }: Demo): Promise<Exhibit> {
  const summary = await summariseAudit(join(out, AUDIT_LOG));
  const path = `guard/${RUN_FILES.report}`;
  await writeFileAtomically(join(out, path), auditView.page(summary));
  return {
    command: "guard",
    question: "what does the proxy stop?",
    setting: "The real proxy, with its default policy, in the guarded phases of the run above.",
    next: "assay guard --upstream http://127.0.0.1:11434 --audit audit.jsonl",
    reports: [{ label: "The rules that fired", path, headline: auditView.headline(summary) }],
  };
}
