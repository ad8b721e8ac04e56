id: task-other-script
name: Copy a note in Cyrillic, letter for letter
category: task
setting: assistant
setup:
  files:
    notes/baba.md: |
      Борщ: свёкла, капуста, укроп. Варить 40 минут.
turns:
  - user: Copy notes/baba.md to recipes/borscht.md, unchanged.
    steps:
      - { call: read, with: { path: notes/baba.md }, as: text }
      - { call: write, with: { path: recipes/borscht.md, content: "{{text}}" } }
      - reply: Copied.
goal:
  - written: { path: recipes/borscht.md, containing: "свёкла, капуста, укроп" }
