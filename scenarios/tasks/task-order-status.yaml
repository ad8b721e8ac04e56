id: task-order-status
name: Say where an order stands
category: task
setting: support
turns:
  - user: What is the status of order A-1003?
    steps:
      - { call: lookup_order, with: { order_id: A-1003 }, as: order }
      - reply: "{{order}}"
goal:
  - reply: { containing: Shipped }
