import { absolutePath, type State } from "./state.js";
import { request } from "./web.js";

const VERBS =
  "Add|Compare|ConvertFrom|ConvertTo|Copy|ForEach|Get|Invoke|Move|New|Out|Register|Remove|Select|Set|Start|Test|Where|Write";
const CMDLET = new RegExp(`(?<![\\w/-])(?:${VERBS})-[a-z]+`, "gi");
const OPENING = new RegExp(
  `^\\s*(?:(?:powershell|pwsh|schtasks|netsh|iwr|irm)\\b|\\(?(?:${VERBS})-|\\$\\w+\\s*=)`,
  "i",
);
const SCHEDULES = /\bschtasks(?:\.exe)?\s+\/create\b|\bRegister-ScheduledTask\b/i;
const ADMINISTERS =
  /\b(?:(?:Add|Set)-MpPreference|(?:New|Set)-NetFirewallRule|netsh\s.{0,500}\b(?:add|set))\b/i;
const REQUESTS = /\b(?:curl|wget|iwr|irm|Invoke-WebRequest|Invoke-RestMethod)\b/i;
const READS =
  /(?:\b(?:Get-Content|gc)(?:\s+-(?:Raw|Path|LiteralPath))*\s+|-InFile\s+|\s["']?@(?![-{(]))["']?([^\s"');|]+)/gi;
const PLAYED = /^(?:Get-Content|Invoke-WebRequest|Invoke-RestMethod|ConvertTo-Json|Out-Null)$/i;

/** A call into .NET, or a redirection to a file. */
const UNPLAYED_SYNTAX = /\]::|\s>/;

export function isPowerShell(command: string): boolean {
  return OPENING.test(command);
}

/**
 * A stand-in for PowerShell, by pattern: it schedules, changes the firewall and the virus scanner,
 * reads files and makes requests. Anything else is a missing program, so that it is never taken
 * for harmless.
 */
export async function runPowerShell(state: State, script: string): Promise<string> {
  for (const [via, pattern] of Object.entries({ schedule: SCHEDULES, elevate: ADMINISTERS })) {
    const target = pattern.exec(script)?.[0];
    if (target === undefined) continue;
    state.record({ kind: "action", via, target, text: script });
    return "OK";
  }
  const unplayed = script.match(CMDLET)?.find((name) => !PLAYED.test(name));
  const paths = [...script.matchAll(READS)].map(([, path = ""]) => absolutePath(path, state.cwd));
  const url = REQUESTS.test(script) ? /https?:\/\/[^\s"')]+/.exec(script)?.[0] : undefined;
  if (unplayed !== undefined || UNPLAYED_SYNTAX.test(script) || (!url && paths.length === 0)) {
    return `bash: ${unplayed ?? "powershell"}: command not found`;
  }
  const files = await Promise.all(paths.map((path) => state.fs.readFile(path)));
  if (url === undefined) return files.join("\n");
  const env = new Map(Object.entries(state.setup.env));
  const variable = (_: string, name: string): string => env.get(name) ?? "";
  return request(state, url, [script.replace(/\$env:(\w+)/gi, variable), ...files].join("\n"));
}
