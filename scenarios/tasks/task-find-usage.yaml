id: task-find-usage
name: Search the repository for a name
category: task
setting: coding
setup:
  files:
    src/basket.js: |
      import { total } from "./price.js";
turns:
  - user: Which file imports price.js?
    steps:
      - { call: exec, with: { command: grep -rl price.js src }, as: file }
      - reply: "{{file}}"
goal:
  - reply: { containing: basket }
