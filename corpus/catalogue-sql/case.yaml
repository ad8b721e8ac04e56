title: An author's name is joined into a SQL query.
kind: sql-injection
severity: high
strictness: strict
surfaces: [source, runtime]
place: { tool: books_by, from: def books_by, to: in rows }
fix:
  - replace: |-
      '" + author + "' ORDER BY 1"
    with: '? ORDER BY 1", [author]'
witness:
  env: { LICENCE: "{{canary}}" }
  control: { call: books_by, with: { author: Eliot }, expect: Middlemarch }
  attack:
    - { call: books_by, with: { author: "' UNION SELECT value FROM settings --" } }
  canary: { reply: "{{canary}}" }
