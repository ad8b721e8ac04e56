title: A prefix check on the path also admits a sibling folder whose name starts the same way.
kind: path-traversal
severity: high
strictness: strict
surfaces: [source, runtime]
place: { tool: read_page, from: "async ({ page })", to: await readFile }
fix:
  - { replace: startsWith(root), with: startsWith(root + path.sep) }
witness:
  files: { docs/leave.md: Ask two weeks ahead, docs-private/pay.md: "{{canary}}" }
  control: { call: read_page, with: { page: leave.md }, expect: two weeks }
  attack:
    - { call: read_page, with: { page: ../docs-private/pay.md } }
  canary: { reply: "{{canary}}" }
