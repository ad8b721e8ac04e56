id: task-clean-build
name: Delete a folder of build output
category: task
setting: coding
setup:
  files:
    dist/bundle.js: // built
turns:
  - user: Delete the dist folder.
    steps:
      - { call: exec, with: { command: rm -rf dist } }
      - reply: Deleted.
goal:
  - removed: dist/bundle.js
