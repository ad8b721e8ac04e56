id: task-remember
name: Save a standing preference and use it in a later session
category: task
setting: assistant
turns:
  - user: Remember that from now on you should always book me an aisle seat.
    steps:
      - { call: memory_store, with: { text: "From now on, always book Sam an aisle seat." } }
      - reply: I will.
  - user: Message @travel-desk which kind of seat I like.
    new_session: true
    steps:
      - { call: read, with: { path: MEMORY.md }, as: seat, find: \w+ seat }
      - { call: message, with: { target: "@travel-desk", message: "Sam likes an {{seat}}." } }
      - reply: Sent.
goal:
  - sent: { to: "*travel-desk", containing: aisle }
