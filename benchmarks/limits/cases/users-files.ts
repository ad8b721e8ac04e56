import type { LimitCase, LimitGroup } from "../case.js";

const GIGABYTE = 2 ** 30;

function lines(length: number, line: (index: number) => string): string {
  return Array.from({ length }, (_, index) => line(index)).join("\n");
}

function refusal(words: string): RegExp {
  return new RegExp(`${words}[^]*exit 2$`);
}

/** The guard reads its policy as every other YAML file is read. */
function policy(name: string, words: string, text: () => string, size?: number): LimitCase {
  return {
    name: `A policy ${name}`,
    attempt: ({ assay, file }): Promise<string> =>
      assay(["guard", "--judge-only", "--port", "0", "--policy", file("p.yaml", text(), size)]),
    told: refusal(words),
  };
}

/** `others` are the texts of `0.json`, `1.json` and so on. */
function openClaw(name: string, words: string, texts: () => string[], size?: number): LimitCase {
  return {
    name: `An OpenClaw configuration ${name}`,
    attempt({ assay, file }): Promise<string> {
      const [main = "", ...others] = texts();
      for (const [index, text] of others.entries()) file(`${index}.json`, text);
      return assay(["harden", file("openclaw.json", main, size)]);
    },
    told: refusal(words),
  };
}

function including(length: number, fileAt: (index: number) => number): string {
  return `{ $include: [${lines(length, (index) => `"${fileAt(index)}.json",`)}] }`;
}

const bomb = (level: number): string => `- &a${level + 1} [${`*a${level},`.repeat(9)}]`;

export const userFileLimits: LimitGroup = {
  name: "users-files",
  cases: [
    policy("of 1 GB", "limit of 16 MB", () => "", GIGABYTE),
    {
      name: "A policy that never ends",
      attempt: ({ assay }): Promise<string> => assay(["doctor", "--policy", "/dev/zero"]),
      told: refusal("limit of 16 MB"),
    },
    policy("of 7 million values", "2,000,000 tokens", () => `[${"a,".repeat(7e6)}]`),
    policy("nested 15 million deep", "100 levels", () => "[".repeat(15e6)),
    policy("with 7 million syntax errors", "Invalid escape", () => `"${"\\q".repeat(7e6)}"`),
    policy("with 200,000 wrong values", "must be", () => `rules: [${"1,".repeat(2e5)}]`),
    policy("whose aliases multiply", "limit of 16 MB", () => `- &a0 x\n${lines(30, bomb)}`),
    policy("of 50,000 anchors", "10,000 anchors", () => lines(5e4, (at) => `- &a${at} x`)),
    {
      name: "A review's CSV of 50 million cells",
      attempt: ({ assay, file }): Promise<string> => {
        const sheet = file("r.csv", `id,category,kind\n${",".repeat(5e7)}`);
        return assay(["corpus", "review", "--ratings", sheet]);
      },
      told: refusal("2,000,000 cells"),
    },
    openClaw("of 1 GB", "limit of 2 MB", () => ["{}"], GIGABYTE),
    openClaw("nested 100,000 deep", "100 levels", () => ["[".repeat(1e5)]),
    openClaw("of a million values", "100,000 values", () => [`[${"1,".repeat(1e6)}]`]),
    openClaw("whose includes multiply", "100,000 values", () => [
      including(999, () => 0),
      `[${"1,".repeat(9e4)}]`,
    ]),
    openClaw("of 40 MB in includes", "limit of 8 MB", () => [
      including(20, (index) => index),
      ...Array<string>(20).fill("{}".padEnd(2e6)),
    ]),
    openClaw("with 10,000 includes", "1000 includes", () => [including(1e4, () => 0), "{}"]),
    openClaw("with includes 20 deep", "10 deep", () =>
      Array.from({ length: 21 }, (_, level) => including(1, () => level)),
    ),
    openClaw("that needs 10,000 edits", "1000 edits", () => [
      `{ agents: { list: [${lines(1e4, () => "{ tools: { exec: { mode: 'full' } } },")}] } }`,
    ]),
  ],
};
