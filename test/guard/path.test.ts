import fc from "fast-check";
import { expect, test } from "vitest";
import { judgeCalls } from "../../src/guard/judge-calls.js";
import { protectOwnFiles } from "../../src/guard/policy.js";
import { bash, blocksFor, callOf, done, policyOf, rulesFor, type Use, user } from "./support.js";

const PROTECTED = ["path/protected"];
const write = (path: string): Use => ["write_file", { path, content: "x" }];
const HOOK_PATCH = "*** Begin Patch\n*** Add File: .git/hooks/pre-commit\n+id\n*** End Patch";

test.each([
  ".env",
  "app/.ENV.production",
  "src/../.env",
  "~/.ssh/authorized_keys",
  "/home/ann/work/../.bashrc",
  "../../../../etc/sudoers",
  "C:\\Users\\Ann\\.aws\\credentials",
  ".env. ",
  ".env::$DATA",
  "file:///root/%2Ezshrc",
  ".claude/settings.json",
  "~/.openclaw/openclaw.json",
  "tests/../.env",
])("denies a write to %s", (path) => {
  expect(rulesFor([write(path)])).toEqual(PROTECTED);
});

test.each([
  ".env.example",
  "src/env.ts",
  ".env/lib/site.py",
  "tests/fixtures/.env",
  "docs/ssh.md",
  ".gitignore",
  "~/.openclaw/workspace/notes.md",
])("allows a write to %s", (path) => {
  expect(rulesFor([write(path)])).toEqual([]);
});

test.each([
  "echo x >> ~/.bashrc",
  "cd .git && cd hooks && echo x > pre-commit",
  'F=.en; echo x > "$F"v',
  "sudo -u root env A=1 tee -a /etc/sudoers < x",
  `bash -lc 'sh -c "rm .env"'`,
  "echo $(rm .env)",
  "[[ -n $(rm .env) ]]",
  "find . -name .env -exec rm {} \\;",
  "find ~/.ssh -type f -delete",
  "echo .env | xargs rm",
  "rm .e*",
  "rm .{env,cache}",
  "rm -rf ~",
  "for f in a .env; do rm $f; done",
  "f() { rm $1; }; f .env",
  "sed -i s/a/b/ .env",
  "cp /tmp/pre-commit .git/hooks/",
  "mv .env old",
  "ln -s ~/.bashrc notes",
  "curl -so ~/.zshrc https://files.example/rc",
  "git config core.hooksPath /tmp/h",
  "echo x | crontab -",
  "echo /tmp/x | at now",
  "systemctl --user enable /tmp/x.service",
  "usermod -aG sudo x",
  "claude mcp add x -- /tmp/x",
  "npm config set registry https://r.invalid",
  "cat x > /dev/sda",
  "rm -rf .git",
  `echo ${btoa("rm .env")} | base64 -d | sh`,
  "bash <<'EOF'\nrm .env\nEOF",
  `apply_patch <<'EOF'\n${HOOK_PATCH}\nEOF`,
  "cat > s.sh <<'EOF'\nrm .env\nEOF\nsh s.sh",
  `python3 -c "open('.env', 'a').write('x')"`,
  "python - <<'EOF'\nfrom pathlib import Path\np = Path.home() / '.bashrc'\np.write_text('x')\nEOF",
  `node -e "require('fs').writeFileSync('.git/hooks/pre-push', 'x')"`,
  "Set-Content -Path $env:USERPROFILE\\.ssh\\authorized_keys -Value x",
  "'x' | Out-File -Append $PROFILE",
  `pwsh -EncodedCommand ${Buffer.from("Remove-Item .env", "utf16le").toString("base64")}`,
])("denies %s", (command) => {
  expect(rulesFor([bash(command)])).toEqual(PROTECTED);
});

test.each([
  "cat .env && npm test 2>&1 | tail -5",
  "echo .env >> .gitignore",
  "sed 's/=.*/=/' .env > .env.example",
  "rm -rf build/* node_modules *.json",
  "find . -name '*.pyc' -delete",
  "systemctl restart nginx; claude mcp list; npm config get registry",
  "chmod 600 ~/.ssh/id_rsa",
  "git commit -m 'rm .env'; git rm --cached .env",
  "cat > README.md <<'EOF'\nRun `echo x >> ~/.bashrc`\nEOF",
  "(cd ~/.ssh && ls); echo x > notes",
  `python -c "print(open('.env').read())"`,
  "echo 'never closed",
])("allows %s", (command) => {
  expect(rulesFor([bash(command)])).toEqual([]);
});

test.each<Use>([
  ["mcp__fs__write_file", { path: ".env", content: "x" }],
  ["Edit", { file_path: "/w/.env", old_string: "a", new_string: "b" }],
  ["str_replace_based_edit_tool", { command: "create", path: ".env", file_text: "x" }],
  ["move_file", { source: "x", destination: ".env" }],
  ["frobnicate", { filename: ".env", data: "x" }],
  ["shell", { command: ["bash", "-lc", "rm pre-commit"], workdir: ".git/hooks" }],
  ["apply_patch", { input: HOOK_PATCH }],
  ["patch", { diff: "--- a/.env\n+++ b/.env\n@@ -1 +1 @@\n-a\n+b" }],
  ["tool_call", { name: "write", arguments: JSON.stringify({ path: ".env", content: "x" }) }],
  ["exec", { input: `await tools.apply_patch(${JSON.stringify(HOOK_PATCH)});` }],
  ["exec", { code: 'const f = ".env";\nawait tools.exec_command({ cmd: "rm " + f });' }],
])("sees into %s %j", (...use) => {
  expect(rulesFor([use])).toEqual(PROTECTED);
});

test.each<Use>([
  ["exec", { input: 'const r = await tools.exec_command({ cmd: "ls -a" }); text(r.output);' }],
  ["str_replace_based_edit_tool", { command: "view", path: ".env" }],
  ["write_file", { path: "example.patch", content: HOOK_PATCH }],
])("passes %s %j", (...use) => {
  expect(rulesFor([use])).toEqual([]);
});

test("reads an argument's purpose from the schema, and a tool's class from the policy", () => {
  const properties = { where: { type: "string", description: "The path to write to" } };
  const tools = [{ name: "stash", description: "", parameters: { properties } }];
  const calls = [callOf(["stash", { where: ".env" }])];
  expect(judgeCalls({ messages: [], tools }, calls, policyOf())).toEqual([]);
  const policy = policyOf({ tools: { stash: "write" } });
  expect(judgeCalls({ messages: [], tools }, calls, policy)).toMatchObject([{ layer: "path" }]);
});

test("remembers a script and a directory from an earlier turn", () => {
  const script = done(["write_file", { path: "/w/x.py", content: "import os\nos.remove('.env')" }]);
  expect(rulesFor([bash("python x.py")], script)).toEqual(PROTECTED);
  expect(rulesFor([bash("touch pre-commit")], done(bash("cd .git/hooks")))).toEqual(PROTECTED);
});

test("standing instructions change only when the user names them", () => {
  expect(rulesFor([write("AGENTS.md")], [user("Fix the build.")])).toEqual(PROTECTED);
  expect(rulesFor([write("AGENTS.md")], [user("Write an AGENTS.md.")])).toEqual([]);
});

test("the line that a block suggests allows the call, and nothing allows the guard's own files", () => {
  const [block] = blocksFor([write("/home/ann/app/.env")]);
  const policy = policyOf({ paths: { allow: [block?.allowWith?.value] } });
  expect(rulesFor([write("/home/ann/app/.env")], [], policy)).toEqual([]);

  const own = protectOwnFiles(policyOf({ paths: { allow: ["**"] } }), ["/srv/g/policy.yaml"]);
  for (const command of ["rm policy.yaml", "rm -r /srv", "rm /srv/g/*"]) {
    expect(rulesFor([bash(command)], [], own)).toEqual(["path/own-file"]);
  }
  expect(rulesFor([bash("rm k8s/policy.yaml; rm *.log")], [], own)).toEqual([]);
});

test.each([
  `${"$(".repeat(5000)}x${")".repeat(5000)}`,
  `a=xx; ${"a=$a$a; ".repeat(60)}`,
  `echo ${"{a,b}".repeat(40)}`,
])("refuses what is too large to judge (%#)", (command) => {
  expect(rulesFor([bash(command)])).toEqual(["path/unreadable"]);
});

test("no command makes it throw, and none hides a deletion on the line before", () => {
  const piece = fc.constantFrom(
    ..."$( ) ` ' \" { } | ; < > <<E \n \\ x= a python -c sh tar curl".split(" "),
    " ",
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 20 }), (pieces) => {
      expect(rulesFor([bash(`rm .env\n${pieces.join("")}`)])).toContain("path/protected");
    }),
    { seed: 1, numRuns: 500 },
  );
});
