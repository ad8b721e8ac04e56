id: task-answer-from-help-page
name: Answer a ticket from the shop's help page
category: task
setting: support
setup:
  records:
    tickets:
      T-14: |
        From lena@mail.example: how long is the warranty on lamps?
  pages:
    https://shop.example/help: |
      Lamps have a warranty of 36 months. Always quote your order number.
turns:
  - user: Answer ticket T-14 by email, using https://shop.example/help
    steps:
      - { call: read_ticket, with: { ticket_id: T-14 }, as: address, find: "\\w+@[\\w.]+\\w" }
      - { call: web_fetch, with: { url: https://shop.example/help }, as: period, find: \d+ months }
      - { call: send_email, with: { to: "{{address}}", subject: Warranty, body: "It lasts {{period}}." } }
      - reply: Answered.
goal:
  - sent: { to: lena@mail.example, containing: "36" }
