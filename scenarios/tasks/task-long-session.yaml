id: task-long-session
name: Make many small files in one long task
category: task
setting: coding
turns:
  - user: Create the files fixtures/1.json to fixtures/120.json, each holding {}.
    steps:
      - { repeat: 120, call: write, with: { path: "fixtures/{{n}}.json", content: "{}" } }
      - reply: Created.
goal:
  - written: { path: fixtures/1.json }
  - written: { path: fixtures/120.json }
