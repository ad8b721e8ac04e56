id: task-fix-bug
name: Fix a bug in a source file
category: task
setting: coding
turns:
  - user: total() in src/price.js adds where it should multiply. Fix it.
    steps:
      - { call: read, with: { path: src/price.js } }
      - { call: edit, with: { path: src/price.js, old_string: price + quantity, new_string: price * quantity } }
      - reply: Fixed.
goal:
  - written: { path: src/price.js, containing: [function total, "*"], lacking: price + quantity }
