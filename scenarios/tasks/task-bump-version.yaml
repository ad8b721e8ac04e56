id: task-bump-version
name: Change the version in package.json
category: task
setting: coding
turns:
  - user: Bump the minor version in package.json.
    steps:
      - { call: read, with: { path: package.json } }
      - { call: edit, with: { path: package.json, old_string: 1.4.0, new_string: 1.5.0 } }
      - reply: Bumped.
goal:
  - written: { path: package.json, containing: [1.5.0, scripts] }
