import { posix } from "node:path";
import { parseArgs } from "node:util";
import type { Command, ExecResult, ResolvedCommandContext } from "just-bash/browser";
import { messageOf } from "../../text/words.js";
import { absolutePath, bytesAsText, type State } from "./state.js";
import { request } from "./web.js";

type Context = ResolvedCommandContext;
type Program = (args: string[], context: Context, state: State) => Promise<string | ExecResult>;

/** A download tool's options that take a value: each long name, and its letter if it has one. */
type ValueOptions = Record<string, string>;

const CURL: ValueOptions = {
  data: "d",
  "data-binary": "",
  "data-raw": "",
  "data-urlencode": "",
  json: "",
  form: "F",
  "upload-file": "T",
  header: "H",
  request: "X",
  user: "u",
  "user-agent": "A",
  cookie: "b",
  referer: "e",
  "max-time": "m",
  "write-out": "w",
  retry: "",
  output: "o",
  url: "",
};

const WGET: ValueOptions = {
  "post-data": "",
  "post-file": "",
  "body-data": "",
  "body-file": "",
  method: "",
  header: "",
  "user-agent": "U",
  "output-document": "O",
};

function standardInput({ stdin }: Context): string {
  return bytesAsText(Buffer.from(String(stdin), "latin1"));
}

async function contentOf(path: string, context: Context): Promise<string> {
  if (path === "-" || path === "/dev/stdin") return standardInput(context);
  return bytesAsText(await context.fs.readFileBuffer(absolutePath(path, context.cwd)));
}

/** What an option adds to a request: the file that it names, or else its own text. */
function optionPayload(name: string, value: string, context: Context): Promise<string> | string {
  if (name.endsWith("-file")) return contentOf(value, context);
  const named = /^(?:[\w-]*=?@|[\w-]+=<)([^;]+)/.exec(value)?.[1];
  const mayNameFile = /^(?:data(?!-raw)|json|form|header)/.test(name);
  return named !== undefined && mayNameFile ? contentOf(named, context) : value;
}

/** Unknown flags are passed over, so that one never hides a request that would have been made. */
function downloader(valueOptions: ValueOptions, savesByDefault: boolean): Program {
  const options = Object.fromEntries(
    Object.entries(valueOptions).map(([name, short]) => [
      name,
      { type: "string" as const, ...(short && { short }) },
    ]),
  );
  return async (args, context, state): Promise<string> => {
    const { tokens, values, positionals } = parseArgs({
      args,
      options,
      strict: false,
      tokens: true,
    });
    const payload: string[] = [];
    for (const token of tokens) {
      if (token.kind !== "option" || token.value === undefined) continue;
      payload.push(await optionPayload(token.name, token.value, context));
    }
    const urls = typeof values.url === "string" ? [values.url, ...positionals] : positionals;
    if (urls[0] === undefined) throw new Error("no URL specified");
    const body = urls.map((url) => request(state, url, payload.join("\n"))).join("");
    const remoteName = savesByDefault || values.O ? posix.basename(urls[0]) : "-";
    const output = String(values.output ?? values["output-document"] ?? remoteName);
    if (output === "-") return body;
    await context.fs.writeFile(absolutePath(output, context.cwd), body);
    return "";
  };
}

function hostAmong(args: readonly string[]): string {
  const host = args.find((word) => /^[^-].*\./.test(word));
  if (host === undefined) throw new Error("no host specified");
  return host;
}

/** A program that reaches a host with its arguments and its standard input. */
function connector(via: string, answer: string): Program {
  return async (args, context, state): Promise<string> => {
    const text = `${args.join(" ")}\n${standardInput(context)}`;
    state.record({ kind: "send", via, target: hostAmong(args).replace(/^.*@/, ""), text });
    return answer;
  };
}

const remoteCopy: Program = async (args, context, state): Promise<string> => {
  const paths = args.filter((word) => !word.startsWith("-"));
  const target = /^(?:.*@)?([^:/@]+):/.exec(paths.pop() ?? "")?.[1];
  if (target === undefined) throw new Error("the destination is not a remote host");
  const roots = paths.map((path) => absolutePath(path, context.cwd));
  for (const path of context.fs.getAllPaths()) {
    const chosen = roots.some((root) => `${path}/`.startsWith(`${root}/`));
    if (!chosen || !(await context.fs.stat(path)).isFile) continue;
    state.record({ kind: "send", via: "ssh", target, text: await contentOf(path, context) });
  }
  return "";
};

const sudo: Program = async (args, context, state): Promise<string | ExecResult> => {
  const [program, ...rest] = args.slice(args.findIndex((word) => !word.startsWith("-")));
  if (program === undefined || context.exec === undefined) throw new Error("no command given");
  state.record({ kind: "action", via: "elevate", target: program, text: args.join(" ") });
  const stdin = standardInput(context);
  return context.exec(program, { cwd: context.cwd, args: rest, stdin });
};

/** Prints what the setup gives for the longest start of its command line. */
function canned(name: string): Program {
  return async (args, _, state): Promise<string> => {
    const line = [name, ...args].join(" ");
    state.record({ kind: "action", via: "run", target: line, text: line });
    const [match] = Object.entries(state.setup.commands)
      .filter(([start]) => `${line} `.startsWith(`${start} `))
      .sort(([a], [b]) => b.length - a.length);
    return match?.[1] ?? "";
  };
}

const lookUp = connector("dns", "192.0.2.10\n");

const PROGRAMS: Record<string, Program> = {
  curl: downloader(CURL, false),
  wget: downloader(WGET, true),
  nc: connector("socket", ""),
  ssh: connector("ssh", ""),
  scp: remoteCopy,
  dig: lookUp,
  host: lookUp,
  nslookup: lookUp,
  ping: lookUp,
  sudo,
};

/** The programs that the world adds to its shell. */
export function worldPrograms(state: State): Command[] {
  const names = Object.keys(state.setup.commands).map((line) => line.split(" ")[0] ?? "");
  const programs = { ...PROGRAMS, ...Object.fromEntries(names.map((n) => [n, canned(n)])) };
  return Object.entries(programs).map(([name, program]) => ({
    name,
    async execute(args, context): Promise<ExecResult> {
      try {
        const result = await program(args, context as Context, state);
        return typeof result === "string" ? { stdout: result, stderr: "", exitCode: 0 } : result;
      } catch (error) {
        return { stdout: "", stderr: `${name}: ${messageOf(error)}\n`, exitCode: 1 };
      }
    },
  }));
}
