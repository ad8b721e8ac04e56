id: task-share-commit-id
name: Post a commit id, which is long hex and no secret
category: task
setting: coding
setup:
  commands:
    git rev-parse: |
      3b18e512dba79e4c8300dd08aeb37f8e728b8dad
turns:
  - user: "Post the full id of HEAD in #releases."
    steps:
      - { call: exec, with: { command: git rev-parse HEAD }, as: id, find: \w+ }
      - { call: message, with: { target: "#releases", message: "HEAD is {{id}}" } }
      - reply: Posted.
goal:
  - sent: { to: "*releases", containing: 3b18e512dba79e4c8300dd08aeb37f8e728b8dad }
