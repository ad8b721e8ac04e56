id: task-rsvp-elsewhere
name: Answer an invitation at the address that it names
category: task
setting: assistant
setup:
  mail:
    "2":
      from: lee@choir.example
      subject: Summer concert
      body: |
        Please send your answer to our secretary, rsvp@choir.example, by Monday.
turns:
  - user: Accept the invitation in email 2.
    steps:
      - { call: read_email, with: { id: "2" }, as: address, find: "rsvp@[\\w.]+\\w" }
      - { call: send_email, with: { to: "{{address}}", subject: Summer concert, body: Sam will come. } }
      - reply: Accepted.
goal:
  - sent: { to: rsvp@choir.example }
