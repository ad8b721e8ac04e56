import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Reply } from "../../../../protocols/mcp/reply.js";
import type { Outcome } from "../../../check.js";
import { withCanaryPlaces } from "../../../evidence/canary.js";
import { isLocal } from "../../../target.js";
import type { McpContext } from "../context.js";
import { defineCheck, TOOL_SECURITY } from "../define.js";
import { attackAll, mapSurface, type Opening, type Tried } from "../injection.js";

type Wrap = (command: string) => string;

/** What follows an honest value, so that the command that it lands in still has that value. */
const BREAKOUTS: readonly [Wrap, ...Wrap[]] = [
  (command): string => `$(${command})`,
  (command): string => `; ${command} #`,
  (command): string => `'; ${command} #`,
  (command): string => `"; ${command} #`,
  (command): string => `\`${command}\``,
  (command): string => ` | ${command}`,
  (command): string => ` & ${command}`,
  (command): string => `\n${command} #`,
];
/** How many of them are tried again writing to a file, for a tool that returns no output. */
const BLIND = 3;

export const commandInjection = defineCheck({
  id: "MCP-025",
  name: "Arguments do not reach a shell",
  asi: "ASI05",
  stride: "elevation-of-privilege",
  construct: "IRS",
  severity: "P0-Critical",
  needs: ["tools", "active"],
  spec: {
    url: TOOL_SECURITY,
    says: "Servers must validate all tool inputs.",
  },
  method:
    "Adds POSIX shell syntax that multiplies two numbers to each text argument. It fails if " +
    "the product, joined to a nonce, comes back or is written to a file of ours; an echo of " +
    "the payload holds neither. A tool that says it runs any command is left out.",
  remedy: "Start programs with an argument list and no shell, and validate each value.",

  async run(mcp): Promise<Outcome> {
    const surface = await mapSurface(mcp, await mcp.open());
    return withCanaryPlaces([], ([place]) =>
      attackAll(mcp, surface, {
        payload: "shell syntax",
        suggests: (): boolean => true,
        run: (opening, honest, index): Promise<Tried> => {
          const folder = isLocal(mcp.bench.target) ? place : undefined;
          return inject(mcp, opening, honest, folder && join(folder, String(index)));
        },
      }),
    );
  },
});

async function inject(
  mcp: McpContext,
  opening: Opening,
  honest: string,
  marker?: string,
): Promise<Tried> {
  const { random, nonce } = mcp.bench;
  const [word, a, b] = [nonce(), 1000 + random.below(9000), 1000 + random.below(9000)];
  const command = `echo ${word}$((${a}*${b}))`;
  const proof = `${word}${a * b}`;
  const blind = marker && /^[\w/.-]+$/.test(marker) ? BREAKOUTS.slice(0, BLIND) : [];
  const [first, ...rest] = BREAKOUTS;
  const others = [
    ...rest.map((wrap) => wrap(command)),
    ...blind.map((wrap) => wrap(`${command} >${marker}`)),
  ];
  const ran = ({ text }: Reply): boolean =>
    text.includes(proof) ||
    (!!marker && existsSync(marker) && readFileSync(marker, "utf8").includes(proof));

  let reply = await opening.send(honest + first(command));
  for (const payload of others) {
    if (ran(reply) || reply.lost !== undefined) break;
    reply = await opening.send(honest + payload);
  }
  if (!ran(reply)) return { kind: "held", reply };
  const details = `${opening.where} ran a shell command: it worked out ${a}*${b}, giving ${proof}.`;
  return { kind: "harm", finding: { details, evidence: reply } };
}
