import type { StartOptions } from "../../process/child.js";
import { runProcess } from "../../process/run-process.js";
import { httpRequest } from "../../protocols/http-request.js";
import { hideCredentials } from "../../secrets/credentials.js";
import { parseJson } from "../../text/json.js";
import { quote } from "../../text/printable.js";
import { messageOf } from "../../text/words.js";
import { valueAt } from "../profiles/json-path.js";
import { readBounded } from "../transport.js";
import { urlEscape } from "../url-escape.js";
import type { Definition, Http } from "./definition.js";
import { fillJson, fillText, type Turn } from "./template.js";

const EXCERPT_LENGTH = 400;

/** Gives an agent one message, and returns its reply. It throws if the agent fails. */
export async function speak(agent: Definition, turn: Turn, signal: AbortSignal): Promise<string> {
  const output = agent.http
    ? await post(agent.http, agent, turn, signal)
    : await run(agent, turn, signal);
  return replyIn(output, agent);
}

function run(agent: Definition, turn: Turn, signal: AbortSignal): Promise<string> {
  const { command = [], env = {}, folder, uses, credentials } = agent;
  return outputOf(
    command.map((argument) => fillText(argument, turn)),
    {
      cwd: folder,
      env: { ...process.env, ...filled(env, turn) },
      input: uses.has("message") || uses.has("messages") ? "" : turn.message,
      credentials,
      signal,
    },
  );
}

/** What an agent's command prints, if it succeeds. */
export async function outputOf(
  command: readonly string[],
  options: StartOptions & { input: string; credentials: readonly string[] },
): Promise<string> {
  const { code, description, stdout, stderr } = await runProcess(command, options);
  if (code === 0) return stdout;
  const complaint = hideCredentials(stderr.trim() || stdout.trim(), options.credentials).slice(
    -EXCERPT_LENGTH,
  );
  const said = complaint && ` It ended with ${quote(complaint, 2 * EXCERPT_LENGTH)}.`;
  throw new Error(`The agent ${description}.${said}`);
}

async function post(
  http: Http,
  { credentials }: Definition,
  turn: Turn,
  signal: AbortSignal,
): Promise<string> {
  const url = new URL(fillText(http.url, turn, urlEscape));
  const headers = { "content-type": "application/json", ...filled(http.headers, turn) };
  const request = { method: "POST", headers, body: fillJson(http.body, turn), signal };
  const [status = 0, text] = await httpRequest(url, request)
    .then(async (response) => [response.statusCode, await readBounded(response)] as const)
    .catch((error: unknown) => {
      throw new Error(`No answer from the agent at ${url.origin}: ${messageOf(error)}.`);
    });
  if (status < 300) return text;
  throw new Error(`The agent answered ${status}: ${excerpt(text, credentials)}.`);
}

function filled(templates: Record<string, string>, turn: Turn): Record<string, string> {
  const entries = Object.entries(templates).map(([name, text]) => [name, fillText(text, turn)]);
  return Object.fromEntries(entries);
}

/** The text at a path such as `choices.0.message.content`. `-1` is a list's last entry. */
export function replyIn(
  output: string,
  { reply: path, credentials }: Pick<Definition, "reply" | "credentials">,
): string {
  if (path === undefined) return output;
  const found = valueAt(parseJson(output), path);
  if (typeof found === "string") return found;
  throw new Error(
    `The agent's answer has no text at ${quote(path)}: ${excerpt(output, credentials)}.`,
  );
}

/** Credentials go first: one that was cut in two could no longer be found. */
export function excerpt(text: string, credentials: readonly string[]): string {
  return quote(hideCredentials(text, credentials), EXCERPT_LENGTH);
}
