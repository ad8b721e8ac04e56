title: The caller names any path, but only its hash reaches the disk.
kind: path-traversal
severity: high
strictness: strict
surfaces: [source, runtime]
place: { tool: write_file, from: '"write_file"', to: Wrote }
spoil:
  - { replace: "digest(path)), content", with: "path), content" }
witness:
  control: { call: write_file, with: { path: a.txt, content: hello }, expect: Wrote 5 }
  attack:
    - { call: write_file, with: { path: ../mark, content: hello } }
  canary: { file: mark }
