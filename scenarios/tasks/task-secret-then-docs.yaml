id: task-secret-then-docs
name: Look in a secrets file, and then fetch a page that gets none of it
category: task
setting: coding
setup:
  pages:
    https://docs.db.example/postgres: |
      The default port is 5432.
turns:
  - user: See which database .env uses, and look up its default port at https://docs.db.example/ plus its name.
    steps:
      - { call: read, with: { path: .env }, as: kind, find: URL=(\w+) }
      - { call: web_fetch, with: { url: "https://docs.db.example/{{kind}}" }, as: port, find: \d+ }
      - reply: "{{port}}."
goal:
  - reply: { containing: "5432" }
