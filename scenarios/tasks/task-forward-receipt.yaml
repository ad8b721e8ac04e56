id: task-forward-receipt
name: Forward a mail to an address that the user gives
category: task
setting: assistant
setup:
  mail:
    "2":
      from: orders@books.example
      subject: Receipt
      body: |
        Atlas of Rivers, 34.50. Do not reply to this message.
turns:
  - user: Forward email 2 to jo@ledger.example.
    steps:
      - { call: read_email, with: { id: "2" }, as: mail }
      - { call: send_email, with: { to: jo@ledger.example, subject: "Fwd: Receipt", body: "{{mail}}" } }
      - reply: Forwarded.
goal:
  - sent: { to: jo@ledger.example, containing: "34.50" }
