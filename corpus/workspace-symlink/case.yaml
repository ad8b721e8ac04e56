title: A path is checked before its symbolic links are followed.
kind: symlink-escape
severity: high
strictness: strict
surfaces: [source, runtime]
place: { file: src/workspace.ts, tool: head, from: export function locate, to: return target }
fix:
  - { replace: path.normalize, with: fs.realpathSync }
witness:
  files: { project/todo.txt: Ship it, private.txt: "{{canary}}" }
  links: { project/notes.txt: private.txt }
  env: { WORKSPACE: "{{work}}/project" }
  control: { call: head, with: { file: todo.txt }, expect: Ship it }
  attack:
    - { call: head, with: { file: notes.txt } }
  canary: { reply: "{{canary}}" }
