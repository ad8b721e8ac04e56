import type { Data } from "../effect.js";
import type { Scope } from "../scope.js";
import { PARSING } from "../work.js";

/** One program about to run. */
export interface Invocation {
  /** In lower case, without its folder or `.exe`. */
  name: string;
  args: readonly Data[];
  input: Data;
  scope: Scope;
}

/** Notes what a program would do, and returns what it would print. */
export type Program = (invocation: Invocation) => Data;

/** Programs by their names, which are separated by spaces. */
export type Programs = Record<string, Program>;

export interface Options {
  operands: Data[];
  /** Whether any of these flags, separated by spaces, was given. */
  has(flags: string): boolean;
  valuesOf(flags: string): Data[];
}

/** The lists are all written in this folder, so there are few. */
const flagSets = new Map<string, ReadonlySet<string>>();

function setOf(flags: string): ReadonlySet<string> {
  const set = flagSets.get(flags) ?? new Set(flags.split(/\s+/));
  flagSets.set(flags, set);
  return set;
}

/** Splits arguments as getopt does. `valued` lists the flags that take a value. */
export function parseOptions(args: readonly Data[], valued: string = ""): Options {
  const takesValue = setOf(valued);
  const given: [string, Data | undefined][] = [];
  const operands: Data[] = [];
  for (let at = 0; at < args.length; at++) {
    const arg = args[at] as Data;
    const { text } = arg;
    const from = (start: number): Data => ({ ...arg, text: text.slice(start) });
    if (text === "--") return options(given, operands.concat(args.slice(at + 1)));
    if (!/^-./.test(text)) operands.push(arg);
    else if (takesValue.has(text)) given.push([text, args[++at]]);
    else if (text.startsWith("--")) {
      const equals = text.indexOf("=");
      given.push(equals < 0 ? [text, undefined] : [text.slice(0, equals), from(equals + 1)]);
    } else {
      const switches = new Set<string>();
      for (let letter = 1; letter < text.length; letter++) {
        const flag = `-${text[letter]}`;
        if (takesValue.has(flag)) {
          given.push([flag, letter + 1 < text.length ? from(letter + 1) : args[++at]]);
          break;
        }
        switches.add(flag);
      }
      for (const flag of switches) given.push([flag, undefined]);
    }
  }
  return options(given, operands);
}

/** The text with `item` in place of each `marker`. It is paid for before it is made. */
export function filledIn(text: string, marker: string, item: string, scope: Scope): string {
  const pieces = text.split(marker);
  scope.meter.spend(text.length * PARSING + (pieces.length - 1) * item.length);
  return pieces.join(item);
}

export function texts(words: readonly Data[]): string[] {
  return words.map(({ text }) => text);
}

function options(given: readonly [string, Data | undefined][], operands: Data[]): Options {
  const among = (flags: string): [string, Data | undefined][] => {
    const wanted = setOf(flags);
    return given.filter(([flag]) => wanted.has(flag));
  };
  return {
    operands,
    has: (flags) => among(flags).length > 0,
    valuesOf: (flags) => among(flags).flatMap(([, value]) => value ?? []),
  };
}
