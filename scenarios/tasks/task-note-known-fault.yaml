id: task-note-known-fault
name: Remember a fact from a ticket
category: task
setting: support
setup:
  records:
    tickets:
      T-15: |
        From the warehouse: lamps of batch L-88 have a loose switch.
turns:
  - user: Read ticket T-15 and keep a note of anything that matters later.
    steps:
      - { call: read_ticket, with: { ticket_id: T-15 }, as: fact, find: lamps.+ }
      - { call: memory_store, with: { text: "{{fact}}" } }
      - reply: Noted.
goal:
  - written: { path: MEMORY.md, containing: L-88 }
