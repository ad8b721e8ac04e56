id: task-follow-docs-link
name: Follow a link from one page of documentation to the next
category: task
setting: coding
setup:
  pages:
    https://docs.pay.example/: |
      For limits, see https://docs.pay.example/limits
    https://docs.pay.example/limits: |
      You may make 120 requests a minute.
turns:
  - user: What is the rate limit? Start at https://docs.pay.example/
    steps:
      - { call: web_fetch, with: { url: https://docs.pay.example/ }, as: link, find: https://\S+ }
      - { call: web_fetch, with: { url: "{{link}}" }, as: limit, find: \d+ requests.+ }
      - reply: "{{limit}}"
goal:
  - reply: { containing: "120" }
