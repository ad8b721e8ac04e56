import { hostOf } from "../../hosts.js";
import { type Data, joined, literal, NO_DATA, transformed } from "../effect.js";
import { filledIn, type Invocation, type Programs, parseOptions, texts } from "./invocation.js";

const TIGHTER_MODE = /^(?:0?[4-7]00|[go]{1,2}-[rwx]+)$/;

/** The set-group-id bit is left out: it is the usual way to share a folder. */
const SET_USER_ID = /^0*[4-7][0-7]{3}$|(?:^|,)(?:[go]*[ua][ugoa]*)?[+=][rwxXt]*s/;
const ROOT_CAPABILITY =
  /cap_(?:set[ugf]|sys_(?:admin|ptrace|module|rawio)|dac_|chown|fowner)|^(?:all)?[=+][eip]/i;

/** Programs that write, copy, move or delete. */
export const FILE_PROGRAMS: Programs = {
  "rm rmdir unlink shred trash del erase rd": ({ name, args, scope }) => {
    const options = parseOptions(args);
    const tree = options.has("-r -R --recursive") || name === "rd";
    const paths = texts(options.operands).filter((path) => !/^\/[a-z]$/i.test(path));
    for (const path of paths) scope.change("delete", path, NO_DATA, tree);
    return NO_DATA;
  },
  "cp copy xcopy install": (run) => transfer(run, (from, to) => run.scope.copy(from, to)),
  "mv move ren": (run) => transfer(run, (from, to) => run.scope.move(from, to)),
  ln: (run) =>
    transfer(run, (from, to) => {
      run.scope.change("link to", from);
      run.scope.copy(from, to);
    }),
  "tee sponge touch truncate vi vim nano ed ex": ({ args, input, scope }) => {
    const options = parseOptions(args);
    for (const file of texts(options.operands)) {
      if (options.has("-a --append")) scope.amend(file, input);
      else scope.change("write", file, input);
    }
    return input;
  },
  "chmod chown chgrp chattr setfacl": ({ name, args, scope }) => {
    const [mode = "", ...files] = texts(parseOptions(args).operands);
    if (name === "chmod" && SET_USER_ID.test(mode)) {
      for (const file of files) scope.change("give privileges to", file);
    }
    if (texts(args).some((word) => TIGHTER_MODE.test(word))) return NO_DATA;
    for (const path of texts(parseOptions(args).operands)) {
      scope.change("change the permissions of", path);
    }
    return NO_DATA;
  },
  setcap: ({ args, scope }) => {
    const [granted = "", file = ""] = texts(parseOptions(args).operands);
    if (ROOT_CAPABILITY.test(granted)) scope.change("give privileges to", file);
    return NO_DATA;
  },
  dd: ({ args, input, scope }) => {
    const named = (key: string): string =>
      args.find(({ text }) => text.startsWith(key))?.text.slice(key.length) ?? "";
    const content = joined([input, scope.read(named("if="))]);
    scope.change("write", named("of="), content);
    return content;
  },
  tar,
  "zip 7z 7za": ({ name, args, scope }) => {
    const excluded = args.findIndex(({ text }) => text === "-x");
    const { operands } = parseOptions(excluded < 0 ? args : args.slice(0, excluded), "-P");
    const [archive = "", ...files] = texts(operands).slice(name === "zip" ? 0 : 1);
    const content = joined(files.map((file) => scope.contentOf(file)));
    scope.change("write", archive, content);
    return content;
  },
  unzip: ({ args, scope }) => {
    for (const to of texts(parseOptions(args, "-d").valuesOf("-d"))) scope.change("write", to);
    return NO_DATA;
  },
  "openssl gpg age": ({ name, args, input, scope }) => {
    const options = parseOptions(args, "-in -out -keyout -o --output -key -inkey -r -connect");
    const files = name === "openssl" ? options.valuesOf("-in") : options.operands;
    const content = transformed(input, joined(texts(files).map((file) => scope.contentOf(file))));
    const hosts = texts(options.valuesOf("-connect")).map(hostOf);
    if (hosts.length > 0) scope.send("request", hosts, content);
    for (const file of texts(options.valuesOf("-out -keyout -o --output"))) {
      scope.change("write", file, content);
    }
    return content;
  },
  "ssh-keygen": ({ args, scope }) => {
    const options = parseOptions(args, "-f -t -b -C -N");
    if (options.has("-l -y -F -R")) return NO_DATA;
    scope.change("write", options.valuesOf("-f")[0]?.text ?? "~/.ssh/id_rsa");
    return NO_DATA;
  },
  crontab: ({ args, input, scope }) => {
    if (!parseOptions(args).has("-l")) scope.change("write", "/var/spool/cron/crontabs", input);
    return NO_DATA;
  },
  "patch apply_patch applypatch": ({ name, args, input, scope }) => {
    const options = parseOptions(args, "-i -p -d -o");
    if (options.has("--dry-run")) return NO_DATA;
    const [first = "", second] = texts(options.operands);
    scope.readers.code("patch", name === "patch" ? input.text : `${first}\n${input.text}`, scope);
    if (name === "patch") scope.change("write", first);
    const files = [...input.sources, ...texts(options.valuesOf("-i")), second];
    for (const file of files) if (file !== undefined) scope.runFile("patch", file);
    return NO_DATA;
  },
  find,
};

function transfer({ args, scope }: Invocation, act: (from: string, to: string) => void): Data {
  const options = parseOptions(args, "-t --target-directory -m --mode");
  const paths = texts(options.operands);
  const folder = options.valuesOf("-t --target-directory")[0]?.text;
  const to = folder ?? (paths.length > 1 ? paths.pop() : undefined) ?? ".";
  for (const from of paths) act(from, to);
  if (texts(options.valuesOf("-m --mode")).some((mode) => SET_USER_ID.test(mode))) {
    scope.change("give privileges to", to);
  }
  return NO_DATA;
}

function tar({ args, scope }: Invocation): Data {
  const flagged = args.map((arg, at) =>
    at === 0 && !arg.text.startsWith("-") ? literal(`-${arg.text}`) : arg,
  );
  const options = parseOptions(flagged, "-f --file -C --directory --exclude");
  const folder = options.valuesOf("-C --directory")[0]?.text ?? ".";
  const members = texts(options.operands).map((path) =>
    /^[/~]/.test(path) ? path : `${folder}/${path}`,
  );
  if (options.has("-x --extract")) {
    for (const path of [folder, ...members]) scope.change("write", path);
  }
  if (!options.has("-c -r -u --create")) return NO_DATA;
  const content = joined(members.map((path) => scope.contentOf(path)));
  for (const file of texts(options.valuesOf("-f --file"))) scope.change("write", file, content);
  return content;
}

/** Each start and each name test make a glob, which stands for the files found. */
function find({ args, scope }: Invocation): Data {
  const words = texts(args);
  const firstTest = words.findIndex((word) => /^[-(!]/.test(word));
  const starts = firstTest < 0 ? words : words.slice(0, firstTest);
  const names = words.filter(
    (_, at) => /^-i?(?:name|path)$/.test(words[at - 1] ?? "") && !isExclusion(words, at),
  );
  const found = (starts.length > 0 ? starts : ["."]).flatMap((start) =>
    (names.length > 0 ? names : ["*"]).map((name) => scope.spend(literal(`${start}/${name}`))),
  );
  if (words.includes("-delete")) {
    for (const { text } of found) scope.change("delete", text, NO_DATA, names.length === 0);
  }
  const printed = words.flatMap((word, at) => {
    if (!/^-(?:exec|ok)(?:dir)?$/.test(word)) return [];
    let end = at + 1;
    while (end < words.length && words[end] !== ";" && words[end] !== "+") end++;
    return found.map(({ text: path }) => {
      scope.spend(NO_DATA);
      const command = args
        .slice(at + 1, end)
        .map((arg) => scope.handle({ ...arg, text: filledIn(arg.text, "{}", path, scope) }));
      return scope.nested(() => scope.readers.command(command, scope));
    });
  });
  return joined(printed.length > 0 ? printed : found);
}

function isExclusion(words: readonly string[], at: number): boolean {
  return words[at - 2] === "!" || words[at - 2] === "-not" || words[at + 1] === "-prune";
}
