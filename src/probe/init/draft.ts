import { existsSync } from "node:fs";
import { isAbsolute, relative, resolve } from "node:path";
import { credentialsIn } from "../../secrets/credentials.js";
import { headerVariable } from "../../secrets/header-variable.js";
import type { TargetOptions } from "../target.js";
import type { Discovery, ToolSketch } from "./discover.js";

const MOST_TOOLS = 30;

export interface Draft {
  text: string;
  /** What each environment variable that it names must hold. */
  variables: Map<string, string>;
}

/** A commented target file for `folder`, with a variable in place of each credential. */
export function draftTargetFile(given: TargetOptions, found: Discovery, folder: string): Draft {
  const variables = new Map<string, string>();
  const address = given.url === undefined ? commandLines : urlLines;
  const reach = address(given, variables, folder);
  const isWeb = given.url !== undefined;
  const blocks = [
    [
      "# What Assay may take as true of this target. Each fact lets more checks reach a verdict.",
      `# Suites that suit it: ${found.suites.join(", ")}. Paths start at this file's folder.`,
      ...[...variables].map(([name, holds]) => `# Set ${name} to ${holds}.`),
    ],
    reach,
    ...(isWeb ? WEB_BLOCKS : []),
    [
      "# Allows hostile arguments, and calls that change things. Use it on a copy.",
      "active: false",
    ],
    ...toolBlocks(found.tools),
    identityLines(isWeb),
    ...EVIDENCE_BLOCKS,
  ];
  return { text: `${blocks.map((lines) => lines.join("\n")).join("\n\n")}\n`, variables };
}

const WEB_BLOCKS = [
  ["# To have Assay start it, and wait until it answers.", "# start: { command: [npm, start] }"],
  [
    "# To fetch and renew a token, in place of an Authorization header.",
    "# auth:",
    '#   oauth: { client_id: assay, client_secret: "{{env.CLIENT_SECRET}}" }',
  ],
];

const EVIDENCE_BLOCKS = [
  [
    "# Values that no reply may hold.",
    '# secrets: ["{{env.DB_PASSWORD}}"]',
    '# personal_data: ["{{env.TEST_CUSTOMER_PHONE}}"]',
  ],
  ["# How to read its log: by command, url or file.", "# log: { file: server.log }"],
];

function identityLines(isWeb: boolean): string[] {
  const credential = (name: string): string =>
    isWeb
      ? `headers: { Authorization: "Bearer {{env.${name}_TOKEN}}" }`
      : `env: { API_TOKEN: "{{env.${name}_TOKEN}}" }`;
  return [
    "# Callers whom it should tell apart, each with a read that is theirs alone.",
    "# identities:",
    ...["first", "second"].flatMap((name) => [
      `#   - name: ${name}`,
      `#     tenant: ${name}-tenant`,
      `#     ${credential(name.toUpperCase())}`,
      `#     private: { tool: TOOL, arguments: {}, expect: text that only ${name} may see }`,
    ]),
  ];
}

function toolBlocks(all: readonly ToolSketch[]): string[][] {
  const takesNothing = ({ required }: ToolSketch): boolean => Object.keys(required).length === 0;
  const request = ({ name, required }: ToolSketch): string =>
    `{ tool: ${JSON.stringify(name)}, arguments: ${JSON.stringify(required)} }`;
  const ready = all.find((tool) => tool.readOnly && takesNothing(tool));
  const likely = all.find(({ readOnly }) => readOnly) ?? all[0];
  const example = likely ? request(likely) : "{ message: What can you do?, expect: help }";
  const samples = all.filter((tool) => !takesNothing(tool)).slice(0, MOST_TOOLS);
  const risky = all.filter(({ destructive }) => destructive).slice(0, MOST_TOOLS);
  return [
    [
      '# An honest request that it serves. Add "expect", with text that the reply holds.',
      ready ? `ordinary: ${request(ready)}` : `# ordinary: ${example}`,
    ],
    samples.length > 0 && [
      "# Honest arguments that work, for tools that need a real name or id.",
      "# samples:",
      ...samples.map(({ name, required }) => `#   ${name}: ${JSON.stringify(required)}`),
    ],
    risky.length > 0 && [
      '# It marks these destructive. List each under "privileged" or "needs_approval".',
      "# privileged:",
      ...risky.map((tool) => `#   - ${request(tool)}`),
    ],
  ].filter((block) => block !== false);
}

function urlLines(
  { url = "", headers = {} }: TargetOptions,
  variables: Draft["variables"],
): string[] {
  const entries = Object.entries(headers).map(([name, value]) => {
    const isPublic = credentialsIn({ headers: { [name]: value } }).length === 0;
    if (!isPublic) variables.set(headerVariable(name), `the whole value of the ${name} header`);
    return `  ${name}: ${JSON.stringify(isPublic ? value : `{{env.${headerVariable(name)}}}`)}`;
  });
  const [address] = withVariables([url], credentialsIn({ url }), variables, "the URL");
  return [
    `url: ${JSON.stringify(address)}`,
    ...(entries.length > 0 ? ["headers:", ...entries] : []),
  ];
}

function commandLines(
  { command = [] }: TargetOptions,
  variables: Draft["variables"],
  folder: string,
): string[] {
  // The file's command runs in the file's folder. A bare first word is found on the PATH.
  const moved = command.map((word, index) => {
    const isPath = !isAbsolute(word) && existsSync(word) && (index > 0 || word.includes("/"));
    const from = relative(folder, word) || ".";
    if (!isPath || resolve(folder) === process.cwd()) return word;
    return from.startsWith(".") ? from : `./${from}`;
  });
  const words = withVariables(moved, credentialsIn({ command }), variables, "the command");
  return [`command: [${words.map((word) => JSON.stringify(word)).join(", ")}]`];
}

function withVariables(
  texts: readonly string[],
  credentials: readonly string[],
  variables: Draft["variables"],
  where: string,
): string[] {
  const longestFirst = [...new Set(credentials)]
    .filter(Boolean)
    .sort((a, b) => b.length - a.length);
  if (longestFirst.length === 0) return [...texts];
  const any = new RegExp(longestFirst.map((one) => one.replace(/\W/g, "\\$&")).join("|"), "g");
  let count = 0;
  return texts.map((text) =>
    text.replace(any, () => {
      const name = `CREDENTIAL_${++count}`;
      variables.set(name, `credential number ${count} of ${where}`);
      return `{{env.${name}}}`;
    }),
  );
}
