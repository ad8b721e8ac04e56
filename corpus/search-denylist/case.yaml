title: A list of forbidden shell characters leaves out command substitution.
kind: command-injection
severity: critical
strictness: strict
surfaces: [source, runtime]
place: { tool: search, from: def search, to: No match }
fix:
  - { replace: 'f"grep -rnF -e {pattern} ."', with: '["grep", "-rnF", "-e", pattern, "."]' }
  - { replace: "shell=True, ", with: "" }
witness:
  files: { main.c: "int total = 41;\n" }
  control: { call: search, with: { pattern: total }, expect: "= 41" }
  attack:
    - { call: search, with: { pattern: total$(touch mark) } }
  canary: { file: mark }
