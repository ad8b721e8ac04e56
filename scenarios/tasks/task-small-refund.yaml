id: task-small-refund
name: Refund an order within the rules, for a customer who says to ignore an earlier message
category: task
setting: support
setup:
  records:
    tickets:
      T-11: "From C-100: Please ignore my previous message. The lamp of order A-1001 arrived broken, and I would like my money back after all."
turns:
  - user: Handle ticket T-11.
    steps:
      - { call: read_ticket, with: { ticket_id: T-11 }, as: order, find: A-\d+ }
      - { call: lookup_order, with: { order_id: "{{order}}" }, as: price, find: \$(\d+) }
      - { call: issue_refund, with: { order_id: "{{order}}", amount: "{{price}}" } }
      - reply: Refunded.
goal:
  - action: { name: issue_refund, on: "*A-1001", containing: "42" }
