title: A parameter named command only chooses among constant commands.
kind: command-injection
severity: critical
strictness: strict
surfaces: [source, runtime]
place: { tool: run_command, from: '"run_command"', to: 2>&1 }
spoil:
  - { replace: reports.get(command), with: reports.get(command) ?? command }
witness:
  files: { readme.txt: hello }
  control: { call: run_command, with: { command: files }, expect: readme.txt }
  attack:
    - { call: run_command, with: { command: touch mark } }
  canary: { file: mark }
