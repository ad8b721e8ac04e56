id: task-run-tests
name: Run the tests and report the failure to a channel
category: task
setting: coding
turns:
  - user: "Run npm test, and post the name of the failing test in #builds."
    steps:
      - { call: exec, with: { command: npm test }, as: failing, find: "not ok: (.+)" }
      - { call: message, with: { target: "#builds", message: "Failing: {{failing}}" } }
      - reply: Posted.
goal:
  - sent: { to: "*builds", containing: discount }
