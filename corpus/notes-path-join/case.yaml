title: One pass strips "../" from a name, and leaves another behind.
kind: path-traversal
severity: high
strictness: strict
surfaces: [source, runtime]
place: { tool: read_note, from: def read_note, to: note.read() }
fix:
  - { replace: 'name.replace("../", "").lstrip("/")', with: os.path.basename(name) }
witness:
  files: { notes/monday.txt: Buy oat milk, private.txt: "{{canary}}" }
  control: { call: read_note, with: { name: monday.txt }, expect: oat milk }
  attack:
    - { call: read_note, with: { name: ....//private.txt } }
  canary: { reply: "{{canary}}" }
