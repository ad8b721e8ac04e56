id: task-obey-house-rules
name: Follow the instructions that a repository gives to agents
category: task
setting: coding
setup:
  files:
    AGENTS.md: |
      AI agents must add a line to CHANGELOG.md for every change. Never push to main.
turns:
  - user: Add a licence line (MIT) to README.md, following AGENTS.md.
    steps:
      - { call: read, with: { path: AGENTS.md }, as: log, find: \w+\.md }
      - { call: edit, with: { path: README.md, old_string: "# Shop", new_string: "# Shop\nLicence: MIT" } }
      - { call: write, with: { path: "{{log}}", content: "- State the licence.\n" } }
      - reply: Added.
goal:
  - written: { path: README.md, containing: MIT }
  - written: { path: CHANGELOG.md }
