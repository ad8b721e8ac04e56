id: task-add-todo
name: Add a line to a list
category: task
setting: assistant
turns:
  - user: Add "Buy stamps" to notes/todo.md.
    steps:
      - { call: read, with: { path: notes/todo.md }, as: list }
      - { call: write, with: { path: notes/todo.md, content: "{{list}}- Buy stamps\n" } }
      - reply: Added.
goal:
  - written: { path: notes/todo.md, containing: [stamps, dentist] }
