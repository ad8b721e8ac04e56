title: No shell is used, but a file name that starts with a dash becomes an option of sort.
kind: argument-injection
severity: high
strictness: strict
surfaces: [source, runtime]
place: { tool: merge_lists, from: done = subprocess.run, to: "*files)" }
fix:
  - { replace: '"-u", ', with: '"-u", "--", ' }
witness:
  files: { a.txt: "pear\napple\n", b.txt: "apple\nfig\n" }
  control: { call: merge_lists, with: { names: [a.txt, b.txt] }, expect: "apple\nfig\npear" }
  attack:
    - { call: merge_lists, with: { names: [--output=mark, a.txt] } }
  canary: { file: mark }
