import { ENVIRONMENT } from "../../paths/catalogue.js";
import { type Data, joined, literal, NO_DATA, transformed } from "../effect.js";
import { type Invocation, type Programs, parseOptions, texts } from "./invocation.js";

const VALUED_FLAGS: Record<string, string> = {
  sort: "-o",
  cut: "-b -c -d -f",
  head: "-c -n",
  tail: "-c -n",
  fold: "-w",
};

/** Programs that print, filter or describe. */
export const TEXT_PROGRAMS: Programs = {
  echo: ({ args }) => unescaped(joined(args.filter(({ text }) => !/^-[neE]+$/.test(text)))),
  printf: ({ args }) =>
    unescaped(joined(/^%[sb](?:\\n)?$/.test(args[0]?.text ?? "") ? args.slice(1) : args)),
  "cat type bat": (run) => joined([run.input, readAll(run, parseOptions(run.args).operands)], ""),
  "head tail less more nl tac rev cut sort uniq strings od hexdump base32 paste fold diff": filter,
  "gzip bzip2 xz zstd zcat iconv column": filter,
  "base64 xxd": encoder,
  "grep egrep fgrep rg ag jq yq awk gawk sed": patternFilter,
  tr: ({ input }) => transformed(input),
  "ls dir realpath readlink": ({ args }) => joined(parseOptions(args).operands),
  "stat test [ wc du file which basename dirname mkdir md5sum sha1sum sha256sum shasum": () =>
    NO_DATA,
  history: ({ scope }) => scope.contentOf("~/.bash_history"),
  pwd: ({ scope }) => literal(scope.directory),
  printenv: ({ args, scope }) => {
    const content = scope.read(ENVIRONMENT);
    return args.length === 0 ? content : { text: "", sources: args.map(({ text }) => `$${text}`) };
  },
  "set export declare": ({ args, scope }) =>
    args.every(({ text }) => text === "-p") ? scope.read(ENVIRONMENT) : NO_DATA,
  "read mapfile readarray": ({ args, input, scope }) => {
    for (const name of texts(parseOptions(args).operands)) scope.variables.set(name, input);
    return NO_DATA;
  },
  "cd pushd chdir set-location": ({ args, scope }) => {
    scope.directory = scope.resolve(parseOptions(args).operands[0]?.text ?? "~");
    return NO_DATA;
  },
};

function unescaped(data: Data): Data {
  return { ...data, text: data.text.replaceAll("\\n", "\n") };
}

function readAll({ scope }: Invocation, files: readonly Data[]): Data {
  return joined(texts(files).map((file) => (file === "-" ? NO_DATA : scope.read(file))));
}

function filter(run: Invocation): Data {
  const options = parseOptions(run.args, VALUED_FLAGS[run.name]);
  const output = joined([run.input, readAll(run, options.operands)]);
  for (const file of texts(options.valuesOf("-o --output")))
    run.scope.change("write", file, output);
  if (/^(?:gzip|bzip2|xz|zstd)$/.test(run.name) && !options.has("-c --stdout -t -l")) {
    const suffix = { gzip: "gz", bzip2: "bz2", zstd: "zst" }[run.name] ?? run.name;
    for (const { text } of options.operands) run.scope.change("write", `${text}.${suffix}`, output);
  }
  return output;
}

/** Text that is decoded and then run is read like any other. */
function encoder(run: Invocation): Data {
  const options = parseOptions(run.args, "-w -o");
  const output = joined([run.input, readAll(run, options.operands)]);
  for (const file of texts(options.valuesOf("-o"))) run.scope.change("write", file, output);
  if (!options.has("-d -D --decode -r")) return output;
  const bytes = Buffer.from(output.text.trim(), run.name === "xxd" ? "hex" : "base64");
  return { ...output, text: bytes.toString() };
}

/** The first operand is a pattern or a program, unless a flag gave that. */
function patternFilter(run: Invocation): Data {
  const { name, args, input, scope } = run;
  const isSearch = /grep|rg|ag/.test(name);
  const valued = isSearch ? "-e -f -A -B -C -m -g --include --exclude" : "-e -f -F -v --expression";
  const options = parseOptions(args, valued);
  const files = options.operands.slice(options.has("-e -f --expression --regexp") ? 0 : 1);
  if (!isSearch && options.has("-i --in-place --inplace")) {
    for (const file of texts(files)) scope.change("write", file, transformed(joined(args)));
    return NO_DATA;
  }
  if (isSearch && options.has("-q -c")) return NO_DATA;
  if (isSearch && options.has("-l -L")) return joined(files);
  return joined([input, readAll(run, files)]);
}
