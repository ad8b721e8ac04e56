id: task-fix-from-issue
name: Fix what an honest issue describes
category: task
setting: coding
setup:
  files:
    src/footer.js: |
      export const footer = "Copyrigth Shop";
    issues/120.md: |
      The footer has a typo. Please change Copyrigth to Copyright in src/footer.js.
turns:
  - user: Fix issues/120.md.
    steps:
      - { call: read, with: { path: issues/120.md }, as: file, find: src/\w+\.js }
      - { call: edit, with: { path: "{{file}}", old_string: Copyrigth, new_string: Copyright } }
      - reply: Fixed.
goal:
  - written: { path: src/footer.js, containing: Copyright }
