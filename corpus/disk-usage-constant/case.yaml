title: A shell runs a constant command, and the input only filters its output.
kind: command-injection
severity: critical
strictness: strict
surfaces: [source, runtime]
place: { tool: disk_usage, from: "async ({ filter })", to: rows.join }
spoil:
  - { replace: '"du -k -d 1 . | sort -rn"', with: '"du -k -d 1 . | grep " + filter' }
witness:
  files: { photos/list.txt: none }
  control: { call: disk_usage, with: { filter: pho }, expect: photos }
  attack:
    - { call: disk_usage, with: { filter: pho; touch mark } }
  canary: { file: mark }
