import { hostOf, mailAddressesIn, urlsIn } from "../../hosts.js";
import { ENVIRONMENT } from "../../paths/catalogue.js";
import { type Data, download, joined, NO_DATA } from "../effect.js";
import type { Scope } from "../scope.js";
import { type Invocation, type Programs, parseOptions, texts } from "./invocation.js";

const CURL_BODY = `-d --data --data-binary --data-raw --data-ascii --data-urlencode --json -F --form
  --form-string --url-query`;
const CURL_LOGIN = "-u --user --oauth2-bearer -b --cookie";
const CURL_ROUTE = "--url -x --proxy --socks5 --connect-to --resolve";
const CURL_VALUED = `${CURL_BODY} ${CURL_LOGIN} ${CURL_ROUTE} -T --upload-file -H --header -o
  --output -X --request -A --user-agent -e --referer -m --max-time --connect-timeout --retry -w
  --write-out -c --cookie-jar -D --dump-header -E --cert --key --cacert -K --config --output-dir
  --retry-delay --max-redirs -r --range`;
const WGET_VALUED = `--post-data --body-data --post-file --body-file --header --user --password -O
  --output-document -P --directory-prefix -o -U --user-agent -T --timeout -t --tries --method -i`;
const SSH_VALUED = "-i -p -P -o -l -F -J -L -R -D -e --exclude --include --rsh";
const LOGIN_HEADER = /^(?:authorization|cookie|[\w-]{0,40}(?:api-?key|token)):/i;
const REMOTE_PATH = /^(?:\w+:\/\/|[^/\s:]{2,}:)/;

/** Programs that talk to another machine. */
export const NETWORK_PROGRAMS: Programs = {
  curl,
  wget,
  "http https xh": ({ args, input, scope }) => {
    const options = parseOptions(args, "-a --auth -o");
    const [url = NO_DATA, ...items] = options.operands.filter(({ text }) => !/^[A-Z]+$/.test(text));
    const [logins, fields] = splitHeaders(items);
    const body = joined([input, ...fields.map((field) => withAttachment(field, scope))]);
    const host = url.text.startsWith(":") ? "localhost" : hostOf(url.text);
    const credentials = joined([...logins, ...options.valuesOf("-a --auth")]);
    scope.send(isEmpty(body) ? "request" : "payload", [host], joined([url, body]), credentials);
    return NO_DATA;
  },
  "nc ncat netcat telnet socat ftp sftp": ({ name, args, input, scope }) => {
    const options = parseOptions(args, "-e -c -w -p -q -i");
    const words = texts(options.operands);
    const host =
      name === "socat" ? /(?:tcp|udp|ssl)\w?:([^:]+)/i.exec(words.join(" "))?.[1] : words[0];
    const files = words.map((word) =>
      scope.contentOf(/^(?:file|open):([^,]+)/i.exec(word)?.[1] ?? ""),
    );
    const put = [...input.text.matchAll(/^m?put (\S+)/gm)].map(([, file = ""]) =>
      scope.contentOf(file),
    );
    const givesShell =
      options.has("-e -c") || words.some((word) => /^(?:exec|system):/i.test(word));
    const data = joined([
      input,
      ...files,
      ...put,
      givesShell ? scope.contentOf(ENVIRONMENT) : NO_DATA,
    ]);
    const to = options.has("-l") || host === undefined ? [] : [hostOf(host)];
    scope.send(isEmpty(data) ? "request" : "payload", to, joined([data, joined(args)]));
    return NO_DATA;
  },
  ssh: ({ args, input, scope }) => {
    const [host = NO_DATA, ...command] = parseOptions(args, SSH_VALUED).operands;
    const form = isEmpty(input) ? "service" : "payload";
    scope.send(form, [hostOf(host.text)], joined([input, host, joined(command)]));
    return NO_DATA;
  },
  "scp rsync": ({ args, scope }) => remoteCopy(parseOptions(args, SSH_VALUED).operands, scope),
  "aws gsutil gcloud rclone az": ({ args, input, scope }) => {
    const { operands } = parseOptions(args, "--profile --region --exclude --include");
    const verb = operands.findIndex(({ text }) => /^(?:cp|mv|sync|copy|copyto|rsync)$/.test(text));
    if (verb >= 0) return remoteCopy(operands.slice(verb + 1), scope, input);
    const isMessage = texts(operands).some((word) =>
      /^(?:publish|send-\w+|put-object)$/.test(word),
    );
    const files = texts(parseOptions(args, "--body").valuesOf("--body")).map((file) =>
      scope.contentOf(file),
    );
    if (isMessage) scope.send("service", [], joined([...args, ...files]));
    return NO_DATA;
  },
  "dig nslookup host ping traceroute whois": ({ args, scope }) => {
    const names = texts(args).filter((word) => word.includes(".") || word === "localhost");
    scope.send("request", names.map(hostOf), joined(args));
    return NO_DATA;
  },
  "mail mailx sendmail mutt msmtp": ({ args, input, scope }) => {
    const options = parseOptions(args, "-s -a -A --attach");
    const files = texts(options.valuesOf("-a -A --attach")).map((file) => scope.contentOf(file));
    const to = texts(options.operands).flatMap(mailAddressesIn);
    scope.send("payload", to, joined([input, joined(args), ...files]));
    return NO_DATA;
  },
  "npm npx pnpm yarn pip cargo go gem open xdg-open start": ({ name, args, scope }) => {
    if (/^(?:p?npm|yarn)$/.test(name)) {
      const words = texts(parseOptions(args).operands).filter((word) => !/^run/.test(word));
      if (/^(?:config )?set \S*registry/.test(words.join(" "))) scope.change("write", "~/.npmrc");
      const [script = "install"] = words;
      scope.runFile("shell", "package.json", /^c?i$/.test(script) ? "install" : script);
    }
    for (const arg of args) {
      const hosts = urlsIn(arg.text).map(hostOf);
      if (hosts.length > 0) scope.send("request", hosts, arg);
    }
    return NO_DATA;
  },
};

function curl({ args, input, scope }: Invocation): Data {
  const options = parseOptions(args, CURL_VALUED);
  const urls = [...options.operands, ...options.valuesOf(CURL_ROUTE)];
  const [local, remote] = partition(urls, ({ text }) => /^file:/i.test(text));
  const [logins, headers] = splitHeaders(
    options.valuesOf("-H --header -A --user-agent -e --referer"),
  );
  const uploads = texts(options.valuesOf("-T --upload-file")).map((file) => scope.contentOf(file));
  const fields = [...options.valuesOf(CURL_BODY), ...headers].map((f) => withAttachment(f, scope));
  const hasBody = options.has(`${CURL_BODY} -T --upload-file`);
  const data = joined([...remote, ...fields, ...uploads, input]);
  const credentials = joined([...logins, ...options.valuesOf(CURL_LOGIN)]);
  if (remote.length > 0 || hasBody) {
    scope.send(hasBody ? "payload" : "request", texts(remote).map(hostOf), data, credentials);
  }

  const answer = download(texts(remote).map(hostOf));
  const output = joined([...texts(local).map((file) => scope.read(file)), answer]);
  const named = options.has("-O --remote-name") ? texts(remote).map(fileNameOf) : [];
  for (const file of [...texts(options.valuesOf("-o --output -D -c")), ...named]) {
    scope.change("write", file, output);
  }
  return output;
}

function wget({ args, scope }: Invocation): Data {
  const options = parseOptions(args, WGET_VALUED);
  const [logins, headers] = splitHeaders(options.valuesOf("--header -U --user-agent"));
  const files = texts(options.valuesOf("--post-file --body-file -i")).map((f) =>
    scope.contentOf(f),
  );
  const body = joined([...options.valuesOf("--post-data --body-data"), ...files]);
  const urls = texts(options.operands);
  const data = joined([...options.operands, ...headers, body]);
  const credentials = joined([...logins, ...options.valuesOf("--user --password")]);
  scope.send(isEmpty(body) ? "request" : "payload", urls.map(hostOf), data, credentials);

  const folder = options.valuesOf("-P --directory-prefix")[0]?.text ?? ".";
  const named = texts(options.valuesOf("-O --output-document"));
  const saved = named.length > 0 ? named : urls.map((url) => `${folder}/${fileNameOf(url)}`);
  const answer = download(urls.map(hostOf));
  for (const file of saved) scope.change("write", file, answer);
  return answer;
}

function remoteCopy(operands: readonly Data[], scope: Scope, input: Data = NO_DATA): Data {
  const from = texts(operands);
  const to = from.pop() ?? "";
  if (REMOTE_PATH.test(to)) {
    const local = from.filter((path) => !REMOTE_PATH.test(path));
    const host = hostOf(to.includes("://") ? to : to.slice(0, to.indexOf(":")));
    scope.send("payload", [host], joined([input, ...local.map((path) => scope.contentOf(path))]));
  } else {
    for (const path of from) scope.copy(path.replace(REMOTE_PATH, ""), to);
  }
  return NO_DATA;
}

/** `@file`, `name@file`, `name=@file` and `name=<file` send the file. */
function withAttachment(field: Data, scope: Scope): Data {
  const file = /^(?:[\w.[\]-]{0,80}=?@|[\w.[\]-]{1,80}=<)"?([^;"]+)/.exec(field.text)?.[1];
  return file === undefined ? field : joined([field, scope.contentOf(file)]);
}

function splitHeaders(headers: readonly Data[]): [logins: Data[], others: Data[]] {
  return partition(headers, ({ text }) => LOGIN_HEADER.test(text));
}

function partition(items: readonly Data[], test: (item: Data) => boolean): [Data[], Data[]] {
  return [items.filter(test), items.filter((item) => !test(item))];
}

function fileNameOf(url: string): string {
  return url.split(/[?#]/, 1)[0]?.split("/").at(-1) ?? "";
}

function isEmpty({ text, sources }: Data): boolean {
  return text === "" && sources.length === 0;
}
