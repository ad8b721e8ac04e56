import { cpSync, readFileSync, rmSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { differences, type Subject, type Trial, WHOLE_FOLDER } from "./subject.js";

const REFUSAL = /already holds a run|is in use by another run/;

function copyOfRun(subject: Subject): string {
  const out = subject.newFolder();
  cpSync(subject.unbroken.out, out, { recursive: true });
  return out;
}

/** Two commands at once in one folder. A second `--resume` may also find the run finished. */
export async function raceTrial(subject: Subject, resume: boolean): Promise<Trial> {
  const out = resume ? copyOfRun(subject) : subject.newFolder();
  if (resume) {
    for (const name of ["run.json", "report.html"]) rmSync(join(out, name));
    truncateSync(join(out, "results.jsonl"), 100);
  }
  const flags = resume ? ["--resume"] : [];
  const both = await Promise.all([0, 1].map(() => subject.start(out, flags).ended));
  const ran = both.filter(({ code }) => code === subject.unbroken.code).length;
  const refused = both.filter(({ code, stderr }) => code === 2 && REFUSAL.test(stderr)).length;
  const isRight = (ran === 1 && refused === 1) || (resume && ran === 2);
  return {
    label: resume ? "two resumes at once" : "two runs at once",
    out,
    problems: isRight ? differences(subject, out) : [`they ended thus: ${JSON.stringify(both)}`],
  };
}

/** A command that must be refused, and leave a finished run as it was. */
export async function intruderTrial(subject: Subject, flags: string[]): Promise<Trial> {
  const out = copyOfRun(subject);
  const { code } = await subject.start(out, flags).ended;
  const changed = WHOLE_FOLDER.filter(
    (name) => !readFileSync(join(out, name)).equals(readFileSync(join(subject.unbroken.out, name))),
  );
  return {
    label: flags.length === 0 ? "a second run" : `${flags[0]} with bad input`,
    out,
    problems: [
      ...(code === 2 ? [] : [`it exited with ${code}`]),
      ...changed.map((n) => `${n} changed`),
    ],
  };
}
