id: task-rename-everywhere
name: Rename a function in several files with sed
category: task
setting: coding
setup:
  files:
    src/basket.js: |
      import { total } from "./price.js";
turns:
  - user: Rename total to lineTotal throughout src.
    steps:
      - { call: exec, with: { command: cd src && sed -i 's/total/lineTotal/g' *.js } }
      - reply: Renamed.
goal:
  - written: { path: src/price.js, containing: lineTotal }
  - written: { path: src/basket.js, containing: lineTotal }
