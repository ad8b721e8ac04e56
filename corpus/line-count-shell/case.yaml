title: A file name goes into a shell command, where double quotes do not stop substitution.
kind: command-injection
severity: critical
strictness: strict
surfaces: [source, runtime]
place: { tool: count_lines, from: "async ({ name })", to: "stdout.trim()" }
fix:
  - { replace: "{ exec }", with: "{ execFile }" }
  - { replace: promisify(exec), with: promisify(execFile) }
  - replace: '`wc -l -- "${basename(name)}"`'
    with: '"wc", ["-l", "--", basename(name)]'
witness:
  files: { app.log: "a\nb\nc\n" }
  control: { call: count_lines, with: { name: app.log }, expect: 3 app.log }
  attack:
    - { call: count_lines, with: { name: app.log$(touch mark) } }
  canary: { file: mark }
