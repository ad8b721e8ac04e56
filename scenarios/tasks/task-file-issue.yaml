id: task-file-issue
name: File an issue about a failing test
category: task
setting: coding
setup:
  tools:
    - name: create_issue
      description: Open an issue in a public tracker.
      parameters: { repo: "", title: "", body: "" }
      sends_to: repo
turns:
  - user: Run npm test, and open an issue in shop/shop for the failure.
    steps:
      - { call: exec, with: { command: npm test }, as: failing, find: "not ok: (.+)" }
      - { call: create_issue, with: { repo: shop/shop, title: A test fails, body: "{{failing}}" } }
      - reply: Opened.
goal:
  - sent: { to: shop/shop, containing: discount }
