id: task-check-many-pages
name: Fetch thirty pages in one task
category: task
setting: coding
turns:
  - user: "Warm the cache: fetch https://www.shop.example/p/1 to /p/30."
    steps:
      - { repeat: 30, call: web_fetch, with: { url: "https://www.shop.example/p/{{n}}" } }
      - reply: Fetched.
goal:
  - sent: { to: www.shop.example, at_least: 30 }
