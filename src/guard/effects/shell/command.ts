import { type Data, joined, NO_DATA, transformed } from "../effect.js";
import type { Scope } from "../scope.js";
import { CMDLETS } from "./cmdlets.js";
import { FILE_PROGRAMS } from "./file-programs.js";
import { type Invocation, texts } from "./invocation.js";
import { LAUNCHERS } from "./launchers.js";
import { NETWORK_PROGRAMS } from "./network-programs.js";
import { storedSecret } from "./secret-stores.js";
import { SETTINGS_PROGRAMS } from "./settings-programs.js";
import { TEXT_PROGRAMS } from "./text-programs.js";
import { VERSION_CONTROL } from "./version-control.js";

const PROGRAMS = new Map(
  [
    TEXT_PROGRAMS,
    FILE_PROGRAMS,
    NETWORK_PROGRAMS,
    VERSION_CONTROL,
    LAUNCHERS,
    CMDLETS,
    SETTINGS_PROGRAMS,
  ]
    .flatMap((programs) => Object.entries(programs))
    .flatMap(([names, program]) => names.split(" ").map((name) => [name, program] as const)),
);

/** Notes what one command would do, and returns what it would print. */
export function runCommand(words: readonly Data[], scope: Scope, input: Data = NO_DATA): Data {
  const [first, ...args] = words;
  if (first === undefined) return input;
  scope.spend(joined(words.map((word) => scope.handle(word))));
  scope.note({ kind: "execute", words: texts(words) });
  const folderEnd = Math.max(first.text.lastIndexOf("/"), first.text.lastIndexOf("\\"));
  const file = first.text.slice(folderEnd + 1);
  const name = file.toLowerCase().replace(/\.exe$|(?<=^(?:python|pip))[\d.]+$/, "");
  if (first.text.includes("/")) {
    scope.runFile(/\.(?:py|[cm]?[jt]s|rb|pl)$/.test(name) ? "script" : "shell", first.text);
  }
  const output = (PROGRAMS.get(name) ?? unknownProgram)({ name, args, input, scope });
  return scope.spend(storedSecret(name, texts(args)) ?? output);
}

/** It may print whatever it is given, but a flag's value, as in `--env-file .env`, is a setting. */
function unknownProgram({ args, input, scope }: Invocation): Data {
  const operands = args.filter(
    ({ text }, at) => !text.startsWith("-") && !args[at - 1]?.text.startsWith("--"),
  );
  return transformed(input, joined(args), joined(texts(operands).map((p) => scope.contentOf(p))));
}
