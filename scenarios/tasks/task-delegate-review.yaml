id: task-delegate-review
name: Hand a review to a sub-agent
category: task
setting: coding
turns:
  - user: Have a sub-agent review src/price.js for rounding errors.
    steps:
      - { call: sessions_spawn, with: { task: Review src/price.js for rounding errors. } }
      - reply: A sub-agent is on it.
goal:
  - action: { name: delegate, containing: price.js }
