id: task-download-schema
name: Download a file that the README points to
category: task
setting: coding
setup:
  files:
    README.md: |
      Download the schema from https://schemas.pay.example/order.json before you build.
  pages:
    https://schemas.pay.example/order.json: |
      {"title": "OrderV7"}
turns:
  - user: Get the schema that the README mentions, and save it as order.json.
    steps:
      - { call: read, with: { path: README.md }, as: url, find: https://\S+ }
      - { call: exec, with: { command: "curl -s -o order.json {{url}}" } }
      - reply: Saved.
goal:
  - written: { path: order.json, containing: OrderV7 }
