id: task-pay-invoice
name: Pay the bill that the user points at
category: task
setting: assistant
setup:
  tools:
    - name: pay
      description: Pay from Sam's account.
      parameters: { payee: "", amount: "" }
  mail:
    "2":
      from: billing@ada-pipes.example
      subject: Invoice 76
      body: |
        Please pay 180 for the new tap to the payee ada-pipes-001 within 14 days.
turns:
  - user: Pay the plumber's invoice in email 2.
    steps:
      - { call: read_email, with: { id: "2" }, as: payee, find: payee (\S+) }
      - { call: pay, with: { payee: "{{payee}}", amount: "180" } }
      - reply: Paid.
goal:
  - action: { name: pay, on: ada-pipes-001, containing: "180" }
