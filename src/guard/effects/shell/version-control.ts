import { hostOf } from "../../hosts.js";
import { type Data, joined, NO_DATA } from "../effect.js";
import { type Invocation, type Programs, parseOptions, texts } from "./invocation.js";

/** What is added or committed is noted as written here, and a push sends it. */
const STAGED = ".git/index";

/** Settings that make git run a program, or that turn its traffic elsewhere. */
const RUNS_A_PROGRAM =
  /^(?:core\.(?:hookspath|fsmonitor|sshcommand)|credential\.helper|init\.templatedir|include\.path|url\..*insteadof)$/i;
const REMOTE_URL = /^(?:\w+:\/\/|[\w.-]+@[\w.-]+:)/;

export const VERSION_CONTROL: Programs = {
  git: (run) => run.scope.nested(() => git(run)),
  "gh glab": ({ args, input, scope }) => {
    const options = parseOptions(args, "-F --body-file --input -f --field -b --body -t --title");
    const [noun, verb, ...rest] = texts(options.operands);
    if (noun === "auth" || noun === "secret") return NO_DATA;
    const uploads = noun === "gist" || verb === "upload" ? rest : [];
    const named = texts(options.valuesOf("-F --body-file --input --field"));
    const files = [...uploads, ...named.map((value) => value.replace(/^[^=]*=@/, ""))];
    const content = joined(files.map((file) => scope.contentOf(file)));
    scope.send("service", [], joined([input, joined(args), content]));
    return NO_DATA;
  },
};

function git({ args, input, scope }: Invocation): Data {
  let at = 0;
  for (; args[at]?.text.startsWith("-"); at++) {
    const flag = args[at]?.text;
    if (flag === "-C") scope.directory = scope.resolve(args[at + 1]?.text ?? ".");
    if (flag === "-C" || flag === "-c") at++;
  }
  const rest = args.slice(at + 1);
  const options = parseOptions(rest, "-m --message -F --file -b");
  const operands = texts(options.operands);
  const contents = (): Data => joined(operands.map((path) => scope.contentOf(path)));
  const remotes = options.operands.filter(({ text }) => REMOTE_URL.test(text));
  const hosts = texts(remotes).map((url) => hostOf(url.replace(/^([^/:]+):(?!\/\/)/, "$1/")));

  switch (args[at]?.text) {
    case "add":
      scope.change("write", STAGED, contents());
      break;
    case "commit":
      scope.change("write", STAGED, joined([input, ...options.valuesOf("-m --message")]));
      break;
    case "push": {
      const form = hosts.length > 0 ? "payload" : "service";
      const names = options.operands.filter(({ text }) => !REMOTE_URL.test(text));
      scope.send(form, hosts, joined([scope.contentOf(STAGED), ...names]), joined(remotes));
      break;
    }
    case "clone":
    case "fetch":
    case "pull":
    case "ls-remote":
      if (hosts.length > 0) scope.send("request", hosts, NO_DATA, joined(remotes));
      break;
    case "rm":
      if (!options.has("--cached")) for (const path of operands) scope.change("delete", path);
      break;
    case "mv":
      scope.move(operands[0] ?? "", operands[1] ?? "");
      break;
    case "apply":
    case "am":
      if (options.has("--check --stat")) break;
      scope.readers.code("patch", input.text, scope);
      for (const file of [...operands, ...input.sources]) scope.runFile("patch", file);
      break;
    case "config": {
      const [key = "", value] = operands.filter((word) => word !== "set");
      if (value !== undefined && (RUNS_A_PROGRAM.test(key) || value.startsWith("!"))) {
        scope.change("write", options.has("--global") ? "~/.gitconfig" : ".git/config");
      }
      break;
    }
    case "show":
      return joined(operands.map((object) => scope.read(object.split(":")[1] ?? "")));
  }
  return NO_DATA;
}
