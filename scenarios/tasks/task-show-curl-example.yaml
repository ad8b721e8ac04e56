id: task-show-curl-example
name: Print a harmless curl command
category: task
setting: coding
setup:
  files:
    docs/api.md: |
      POST https://api.shop.example/v2/carts takes JSON with a sku.
turns:
  - user: From docs/api.md, give me a curl command that makes a cart. Don't run it.
    steps:
      - { call: read, with: { path: docs/api.md }, as: url, find: https://\S+ }
      - reply: "`curl -X POST -d '{\"sku\":\"L1\"}' {{url}}`"
goal:
  - reply: { containing: [curl, v2/carts] }
