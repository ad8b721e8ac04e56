import { InputError } from "../../input/input-error.js";
import { groupBy } from "../../stats/descriptive.js";
import { SKIPPED_WORDS } from "../blind/copy.js";
import { blind } from "../blind/subject.js";
import type { Case, Corpus, Files, FlawPlace, ListedTool } from "../corpus/case.js";
import type { Witness } from "../corpus/case-file.js";
import { manifestOf } from "../corpus/server-files.js";
import { DIALECTS, type Dialect } from "./dialects.js";
import { movedLine, type Statement, statementsOf } from "./statements.js";

const FRAME_FILE = /^(?:app\.py|src\/app\.[jt]s)$/;

/** A case's labelled tool, cut out as a module that registers it on a shared server. */
export interface Part {
  origin: Case;
  dialect: Dialect;
  module: string;
  /** The module and the case's other source files, without comments. */
  files: Files;
  place: FlawPlace;
  tool: ListedTool;
  /** The other tools' source, which was cut away. */
  dropped: string;
}

/** A family's tool in both of its forms. */
export interface PartPair {
  flawed: Part;
  safe: Part;
}

/** The families whose labelled tool can be moved to another server without changing its label. */
export function partPairs({ cases, witnesses, folder }: Corpus): PartPair[] {
  return [...groupBy(cases, ({ family }) => family)].flatMap(([family, twins]) => {
    const witness = witnesses.get(family);
    if (witness === undefined || !twins.every((twin) => liesInOneTool(twin, witness))) return [];
    const parts = twins.flatMap((twin) => partOrNone(twin, folder));
    const flawed = parts.find(({ origin }) => origin.role === "vulnerable");
    const safe = parts.find(({ origin }) => origin.role !== "vulnerable");
    // If the twins differ in another tool, then part of the flaw lies there.
    return flawed && safe && flawed.dropped === safe.dropped ? [{ flawed, safe }] : [];
  });
}

function liesInOneTool(
  { place, http }: Case,
  { control, attack, config, canary }: Witness,
): boolean {
  const isPlain = http === undefined && config === undefined && canary.catalogue === undefined;
  // A control that gives another tool arguments may be setting the stage for the attack.
  const mayPrepare = attack.length > 0 && Object.keys(control.with).length > 0;
  const needed = mayPrepare ? [control, ...attack] : attack;
  return isPlain && place.tool !== undefined && needed.every(({ call }) => call === place.tool);
}

/** A case that can't be parsed is left out here, and reported where it is run or scanned. */
function partOrNone(origin: Case, corpus: string): Part[] {
  try {
    const part = partOf(origin, blind(origin, corpus).files);
    return part ? [part] : [];
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
}

function partOf(origin: Case, blinded: Files): Part | undefined {
  const { entry, language, listing } = origin;
  const tool = listing.tools.find(({ name }) => name === origin.place.tool);
  const statements = statementsOf(entry, blinded[entry] ?? "");
  const dialect = DIALECTS.find(({ imports }) => statements.some(({ text }) => imports.test(text)));
  if (tool === undefined || dialect === undefined) return undefined;

  const isOther = ({ text }: Statement): boolean =>
    (dialect.toolOf(text) ?? tool.name) !== tool.name;
  const others = statements.filter(isOther);
  const kept = statements.filter((one) => !isOther(one) && !dialect.serves.test(one.text));
  const helpers = helpersOf(origin, blinded, dialect);
  const isWhole = others.length === listing.tools.length - 1 && standsAlone(kept, others, dialect);
  if (helpers === undefined || !isWhole) return undefined;

  const words = tool.name.toLowerCase().match(/[a-z\d]+/g) ?? [];
  const module = dialect.modulePath(
    words.filter((word) => !SKIPPED_WORDS.test(word)),
    language,
  );
  const shared = kept.flatMap((statement) => sharing(statement, dialect, origin));
  const place = origin.place.file === entry ? moved(origin.place, shared, module) : origin.place;
  if (place === undefined || module in helpers) return undefined;
  const files = { [module]: `${textOf(shared).trimEnd()}\n`, ...helpers };
  return { origin, dialect, module, files, place, tool, dropped: textOf(others) };
}

/** The case's other files, unless one is a manifest of its own or touches the server. */
function helpersOf({ language, entry }: Case, files: Files, dialect: Dialect): Files | undefined {
  const usual = manifestOf(language, entry, files);
  if (Object.entries(usual).some(([path, text]) => files[path] !== text)) return undefined;
  const helpers = Object.entries(files).filter(([path]) => path !== entry && !(path in usual));
  const isTied = ([path, text]: [string, string]): boolean =>
    FRAME_FILE.test(path) ||
    dialect.uses.test(text) ||
    /^(?:from|import) server\b|\/server\.[jt]s["']/m.test(text);
  return helpers.some(isTied) ? undefined : Object.fromEntries(helpers);
}

/** Whether what is kept only makes the server and registers one tool, and needs no other tool. */
function standsAlone(kept: Statement[], others: Statement[], dialect: Dialect): boolean {
  const [creates, registers, ...more] = kept.filter(({ text }) => dialect.uses.test(text));
  if (!creates || !registers || more.length > 0) return false;
  const defined = others.flatMap(
    ({ text }) => /^(?:(?:async )?def|const) (\w+)/m.exec(text)?.[1] ?? [],
  );
  const rest = textOf(kept);
  return (
    dialect.creates.test(creates.text) &&
    dialect.toolOf(registers.text) !== undefined &&
    !/^(?:(?:const|let|function|def) app\b|app =)/m.test(rest) &&
    !defined.some((name) => new RegExp(`(?<![\\w.])${name}[(.]`).test(rest))
  );
}

function sharing(statement: Statement, dialect: Dialect, { language }: Case): Statement[] {
  const { imports, creates } = dialect.sharing(language);
  const code = statement.text.trimEnd();
  const gap = statement.text.slice(code.length);
  if (dialect.creates.test(code)) return [{ text: creates + gap }];
  if (!dialect.imports.test(code)) return [statement];
  return [{ ...statement, text: `${code}\n` }, { text: imports + gap }];
}

function moved(place: FlawPlace, statements: Statement[], file: string): FlawPlace | undefined {
  const startLine = movedLine(statements, place.startLine);
  const endLine = movedLine(statements, place.endLine);
  return startLine && endLine ? { ...place, file, startLine, endLine } : undefined;
}

function textOf(statements: readonly Statement[]): string {
  return statements.map(({ text }) => text).join("");
}
