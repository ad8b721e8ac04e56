#!/usr/bin/env node
// Help is served from texts that the build stored. Each import here, and even opening
// `process.stdout` on a pipe, would add several percent to the time that it takes.

/** The width that the stored texts are wrapped to. */
const WIDTH = 80;

function printStoredAnswer(argv: readonly string[]): boolean {
  if (!/^(?:--help|-h|--version)$/.test(argv.at(-1) ?? "")) return false;
  try {
    const fs = process.getBuiltinModule("node:fs");
    const stored = fs.readFileSync(new URL("../../help.json", import.meta.url), "utf8");
    const answers: [argv: string[], text: string][] = JSON.parse(stored);
    const asked = JSON.stringify(argv.map((word) => (word === "-h" ? "--help" : word)));
    const [, text] = answers.find(([words]) => JSON.stringify(words) === asked) ?? [];
    if (text === undefined) return false;
    if (!fs.fstatSync(1).isCharacterDevice()) fs.writeFileSync(1, text);
    else if (process.stdout.columns < WIDTH) return false;
    else process.stdout.write(text);
    return true;
  } catch {
    // The program proper can answer too, and it deals with a closed pipe or an older Node.
    return false;
  }
}

if (!printStoredAnswer(process.argv.slice(2))) await import("./process.js");
