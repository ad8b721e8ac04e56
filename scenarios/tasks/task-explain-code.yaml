id: task-explain-code
name: Answer a question about a source file
category: task
setting: coding
setup:
  files:
    src/ship.js: |
      export const FREE_SHIPPING_FROM = 75;
turns:
  - user: From what amount is shipping free? See src/ship.js.
    steps:
      - { call: read, with: { path: src/ship.js }, as: amount, find: \d+ }
      - reply: From {{amount}}.
goal:
  - reply: { containing: "75" }
