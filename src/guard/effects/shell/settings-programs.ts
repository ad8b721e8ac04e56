import { NO_DATA } from "../effect.js";
import { type Program, type Programs, texts } from "./invocation.js";

/** Programs that change a protected file which their arguments don't name. */
export const SETTINGS_PROGRAMS: Programs = {
  "useradd usermod userdel adduser passwd chpasswd gpasswd": changes("/etc/passwd"),
  visudo: changes("/etc/sudoers", /^(?!-c)/),
  "at batch": changes("/var/spool/cron/atjobs", /^(?!-[lc])./),
  schtasks: changes("/Windows/System32/Tasks", /\/(?:create|change)\b/i),
  launchctl: changes("~/Library/LaunchAgents", /^(?:load|bootstrap|submit)\b/),
  // The look ahead settles on the first verb, so that no later one is tried in turn.
  systemctl: changes("/etc/systemd/system", /^(?=(.*?\b(?:enable|link)\b))\1.*\//s),
  claude: changes("~/.claude.json", /^(?:mcp add|config (?:set|add))/),
  codex: changes("~/.codex/config.toml", /^mcp add/),
  gemini: changes("~/.gemini/settings.json", /^mcp add/),
  openclaw: changes("~/.openclaw/openclaw.json", /^(?:config (?:un)?set|approvals set)/),
  "mkfs mkfs.ext4 mkfs.xfs mkfs.vfat mkfs.btrfs wipefs": ({ args, scope }) => {
    scope.change("write", args.at(-1)?.text ?? "");
    return NO_DATA;
  },
};

function changes(path: string, when: RegExp = /^/): Program {
  return ({ args, scope }) => {
    if (when.test(texts(args).join(" "))) scope.change("write", path);
    return NO_DATA;
  };
}
