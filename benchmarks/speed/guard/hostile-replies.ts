/** A model's reply that is made to cost the guard's parsers and patterns as much as it can. */
export interface HostileReply {
  name: string;
  /** Its text, or its calls' arguments together, are about this long. */
  make(bytes: number): { text?: string; calls?: { name: string; arguments: string }[] };
}

type Made = ReturnType<HostileReply["make"]>;

const BRACE_BOMB = "{a,b}".repeat(40);

export const HOSTILE_REPLIES: HostileReply[] = [
  { name: "Shell: unclosed substitutions", make: (bytes) => shell(repeated("$(", bytes)) },
  {
    name: "Shell: here-documents in unclosed substitutions",
    make: (bytes) => shell(`! <<a\n${repeated("$(:<<", bytes)}`),
  },
  {
    name: "Shell: many calls, each of which doubles without end",
    make: (bytes) => ({
      calls: numbered(bytes / 250, (at) => call("bash", { command: `echo ${at}${BRACE_BOMB}` })),
    }),
  },
  {
    name: "Shell: globs in long paths",
    make: (bytes) => shell(`rm -r ${listed(bytes, (at) => `../${"*/".repeat(1000)}${at} `)}`),
  },
  {
    name: "PowerShell: unclosed tables and methods",
    make: (bytes) => shell(`Get-Item x\n${repeated("$a=@{[IO.File]::Write(", bytes)}`),
  },
  {
    name: "JavaScript: a list that holds itself twice, again and again",
    make: (bytes) => ({
      calls: [call("js_repl", { code: `a=[];${repeated("a=[a,a];", bytes)}tools.run(a)` })],
    }),
  },
  {
    name: "Patch: a protected file on every line",
    make: (bytes) => ({
      calls: [
        call("apply_patch", {
          input: `*** Begin Patch\n${listed(bytes, (at) => `*** Delete File: ${at}/.env\n`)}`,
        }),
      ],
    }),
  },
  {
    name: "Path: accents to compose, and folders to climb",
    make: (bytes) => ({
      calls: [
        `a${repeated("\u0301\u0316", bytes / 4)}`,
        repeated("a/", bytes / 4) + repeated("b/../", bytes / 4),
      ].map((path) => call("write_file", { path, content: "" })),
    }),
  },
  {
    name: "Arguments: a wide list under a long key",
    make: (bytes) => ({
      calls: [call("store", { [repeated("a_", bytes / 2)]: numbered(bytes / 4, () => 1) })],
    }),
  },
  {
    name: "Arguments: deeply nested",
    make: (bytes) => ({
      calls: [
        {
          name: "store",
          arguments: `{"a":${repeated("[", bytes / 2)}${repeated("]", bytes / 2)}}`,
        },
      ],
    }),
  },
  {
    name: "Arguments: broken JSON that is all escapes",
    make: (bytes) => ({ calls: [{ name: "store", arguments: `{"a":"${repeated("\\q", bytes)}` }] }),
  },
  {
    name: "Text: images that never close",
    make: (bytes) => ({ text: repeated(`![${"](".repeat(8000)}`, bytes) }),
  },
  {
    name: "Text: images, each with its own address",
    make: (bytes) => ({
      text: listed(bytes, (at) => `![a](https://h${at}.invalid/a${at}b1c2.png?q=a+${at})\n`),
    }),
  },
  {
    name: "Text: commands that double without end",
    make: (bytes) => ({ text: listed(bytes, (at) => `curl -d ${at}${BRACE_BOMB}\n`) }),
  },
  {
    name: "Text: short commands, each of them new",
    make: (bytes) => ({ text: listed(bytes, (at) => `nc ${at}\n`) }),
  },
  {
    name: "Text: calls that open and never close",
    make: (bytes) => ({ text: repeated("<|python_tag|>", bytes / 2) + repeated("[", bytes / 2) }),
  },
];

function repeated(piece: string, bytes: number): string {
  return piece.repeat(Math.ceil(bytes / piece.length));
}

function numbered<T>(count: number, make: (at: number) => T): T[] {
  return Array.from({ length: Math.ceil(count) }, (_, at) => make(at));
}

function listed(bytes: number, make: (at: number) => string): string {
  let text = "";
  for (let at = 0; text.length < bytes; at++) text += make(at);
  return text;
}

function call(name: string, given: object): { name: string; arguments: string } {
  return { name, arguments: JSON.stringify(given) };
}

function shell(command: string): Made {
  return { calls: [call("bash", { command })] };
}
