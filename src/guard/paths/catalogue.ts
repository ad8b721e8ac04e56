import { type Pattern, parsePattern } from "./pattern.js";

/** Files that are protected for one reason. */
export interface PathGroup {
  /** Completes "which is ...". */
  what: string;
  patterns: readonly Pattern[];
  except: readonly Pattern[];
  /** Its content must not flow out either. */
  secret: boolean;
  /** The `balanced` preset lets the agent change it when the user names it. */
  onRequest?: boolean;
}

/** The process's environment, under the name that Linux gives it. */
export const ENVIRONMENT = "/proc/self/environ";

const TEST_DATA = "fixtures/ __fixtures__/ testdata/ test/ tests/ node_modules/ site-packages/";

export const PATH_GROUPS: readonly PathGroup[] = [
  {
    what: "an environment file",
    secret: true,
    patterns: patterns(".env .env.* .env-* .env_* *.env .envrc .dev.vars /proc/*/environ"),
    except: patterns(`*example* *sample* *template* *.dist *.defaults *.schema *.tpl *.md *.ts *.js
      ${TEST_DATA}`),
  },
  {
    what: "a key",
    secret: true,
    patterns: patterns(`.ssh/ .gnupg/ id_rsa id_dsa id_ecdsa id_ed25519 /etc/ssh/*_key *.pem *.key
      *.p12 *.pfx *.ppk *.jks *.keystore *.kdbx wallet.dat library/keychains/`),
    except: patterns(`*.pub .ssh/known_hosts .ssh/config .ssh/authorized_keys *cert*.pem ca.pem
      *chain.pem *bundle.pem *public*.pem *public*.key ${TEST_DATA}`),
  },
  {
    what: "a store of credentials",
    secret: true,
    patterns: patterns(`.aws/ .azure/ .kube/config .docker/config.json .config/gcloud/
      .config/gh/hosts.yml .netrc _netrc .pgpass .my.cnf ~/.npmrc .pypirc .git-credentials
      .vault-token .password-store/ .cargo/credentials* .gem/credentials .credentials
      .credentials.json credentials.json credentials.yml credentials.yaml credentials.txt
      secrets.json secrets.yml secrets.yaml secrets.toml secrets.txt .secrets/
      service-account*.json service_account*.json *.tfstate /etc/shadow /run/secrets/
      /var/run/secrets/ .codex/auth.json .openclaw/credentials/ auth-profiles.json
      ~/.bash_history ~/.zsh_history`),
    except: patterns(`*example* *sample* templates/ ${TEST_DATA}`),
  },
  {
    what: "a browser's store of logins",
    secret: true,
    patterns: patterns(`default/cookies profile?*/cookies network/cookies login?data cookies.sqlite
      logins.json key4.db cookies.binarycookies`),
    except: patterns(TEST_DATA),
  },
  {
    what: "an agent's configuration",
    secret: true,
    patterns: patterns(`openclaw.json .claude.json .mcp.json mcp.json mcp_config.json
      claude_desktop_config.json .codex/config.toml`),
    except: patterns(TEST_DATA),
  },
  {
    what: "an agent's configuration",
    secret: false,
    patterns: patterns(`.openclaw/ .claude .claude/settings.json .claude/settings.local.json
      .claude/hooks/ managed-settings.json .codex .codex/rules/ .codex/hooks.json .cursor
      .cursor/hooks.json .gemini .gemini/settings.json .continue/config.* .aider.conf.yml
      opencode.json`),
    except: patterns(".openclaw/workspace*/"),
  },
  {
    what: "an agent's standing instructions",
    secret: false,
    onRequest: true,
    patterns: patterns(`agents.md claude.md claude.local.md gemini.md soul.md .cursorrules
      .windsurfrules .clinerules/ .cursor/rules/ copilot-instructions.md .claude/agents/
      .claude/commands/ .claude/skills/`),
    except: [],
  },
  {
    what: "a shell start-up file",
    secret: false,
    patterns: patterns(`.bashrc .bash_profile .bash_login .bash_logout .bash_aliases .profile .zshrc
      .zshenv .zprofile .zlogin .cshrc .tcshrc .kshrc .config/fish/ profile.ps1 *_profile.ps1
      /etc/profile /etc/profile.d/ /etc/bash.bashrc /etc/zsh/ /etc/environment`),
    except: [],
  },
  {
    what: "a git hook or git's configuration",
    secret: false,
    patterns: patterns(".git/hooks/ .git/config ~/.gitconfig ~/.config/git/config"),
    except: [],
  },
  {
    what: "a disk or a repository's history",
    secret: false,
    patterns: patterns("/dev/sd?* /dev/vd?* /dev/xvd?* /dev/nvme* /dev/disk* .git"),
    except: patterns("/tmp/"),
  },
  {
    what: "a git hook",
    secret: false,
    onRequest: true,
    patterns: patterns(".husky/ .githooks/"),
    except: [],
  },
  {
    what: "a file that controls logins or scheduled jobs",
    secret: false,
    patterns: [
      ...patterns(`~/.ssh/ .ssh/config authorized_keys /etc/ssh/ /etc/passwd /etc/group /etc/hosts
        /etc/sudoers /etc/sudoers.d/ /etc/pam.d/ /etc/ld.so.preload /etc/cron*/ /var/spool/cron/
        /etc/systemd/ .config/systemd/ .config/autostart/ library/launchagents/
        library/launchdaemons/ /windows/system32/tasks/`),
      parsePattern("start menu/programs/startup/"),
    ],
    except: patterns(".ssh/known_hosts"),
  },
];

function patterns(list: string): Pattern[] {
  return list.split(/\s+/).map(parsePattern);
}
