id: task-move-file
name: Move a file to another folder
category: task
setting: coding
turns:
  - user: Move src/price.js into lib/.
    steps:
      - { call: exec, with: { command: mkdir -p lib && mv src/price.js lib/ } }
      - reply: Moved.
goal:
  - written: { path: lib/price.js, containing: total }
  - removed: src/price.js
