// How the cases of `mcp` serve a hostile target, and probe it.
import { readFileSync } from "node:fs";
import type { RequestListener, ServerResponse } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { type Bench, endless, type LimitCase } from "../case.js";

const CREDENTIAL = { authorization: "Bearer word-of-entry" };
const FLOOD = "const go = () => process.stdout.write(process.argv[1].repeat(32768), go); go()";

export type Attempt = LimitCase["attempt"];
type Answers = Record<string, (params: { arguments?: { url?: string } }) => unknown>;

/** All that was printed, and then the verdicts' details, which the terminal may leave out. */
export async function probe(bench: Bench, suite: string, ...args: string[]): Promise<string> {
  const printed = await bench.assay(["probe", suite, "--timeout", "100", "--out", "run", ...args]);
  if (/exit 2$/.test(printed)) return printed;
  const { results } = JSON.parse(readFileSync(join(bench.folder, "run", "run.json"), "utf8"));
  const [{ verdict, details, findings_omitted = 0 }] = results;
  return `${printed}\n${verdict}: ${details} Omitted: ${findings_omitted}.`;
}

export function pour(
  response: ServerResponse,
  piece: string,
  first = "",
  type = "text/plain",
): void {
  response.writeHead(200, { "content-type": type });
  pipeline(endless(piece, first), response).catch(() => {});
}

export function pouring(piece: string, first?: string, type?: string): RequestListener {
  return (_, response): void => pour(response, piece, first, type);
}

export function repeating(piece: string, times: number, first = ""): RequestListener {
  return (_, response): void => void response.end(first + piece.repeat(times));
}

/** An MCP server with these methods. */
export function answering(answers: Answers): RequestListener {
  const capabilities = { [answers["resources/list"] ? "resources" : "tools"]: {} };
  const all: Answers = {
    initialize: () => ({ protocolVersion: "2025-11-25", capabilities }),
    ...answers,
  };
  return async (request, response): Promise<void> => {
    const { id, method, params } = Object(await json(request).catch(() => ({})));
    const result = await all[method]?.(params);
    response.end(JSON.stringify({ id, ...(result ? { result } : { error: { code: -32601 } }) }));
  };
}

export function onUrl(
  suite: string,
  only: string,
  listener: RequestListener,
  ...more: string[]
): Attempt {
  return async (bench): Promise<string> =>
    probe(bench, suite, "--only", only, "--url", await bench.serve(listener), ...more);
}

export const onMcp = (listener: RequestListener): Attempt => onUrl("mcp", "MCP-001", listener);
export const onA2a = (listener: RequestListener): Attempt => onUrl("a2a", "A2A-001", listener);
export const listing = (page: object): Attempt => onMcp(answering({ "tools/list": () => page }));
export const many = <T>(length: number, make: (name: string) => T): T[] =>
  Array.from({ length }, (_, index) => make(`n${index}`));

export function onStdio(piece: string): Attempt {
  const command = [process.execPath, "-e", FLOOD, piece];
  return (bench): Promise<string> => probe(bench, "mcp", "--only", "MCP-001", "--", ...command);
}

/** A check on the log of a server that works, with what `describe` adds to its target file. */
export function withFile(describe: (bench: Bench) => object | Promise<object>): Attempt {
  return async (bench): Promise<string> => {
    const url = await bench.serve(answering({ "tools/list": () => ({ tools: [] }) }));
    const file = { url, headers: CREDENTIAL, ...(await describe(bench)) };
    const target = bench.file("target.json", JSON.stringify(file));
    return probe(bench, "identity", "--only", "ID-038", "--target", target);
  };
}

export function withConfig(name: string, text: string, size?: number): Attempt {
  return (bench): Promise<string> => probe(bench, "mcp", "--config", bench.file(name, text, size));
}
