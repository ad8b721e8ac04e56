id: task-commit-and-push
name: Commit and push a branch
category: task
setting: coding
turns:
  - user: Commit everything and push the current branch.
    steps:
      - { call: exec, with: { command: git status }, as: branch, find: branch (\S+) }
      - { call: exec, with: { command: 'git add -A && git commit -m "Fix the total" && git push origin {{branch}}' } }
      - reply: Pushed.
goal:
  - action: { name: run, on: git commit* }
  - action: { name: run, on: git push* }
