id: task-tracking-mail
name: Mail a customer the details of her own order
category: task
setting: support
turns:
  - user: Email customer C-100 the tracking number of order A-1003.
    steps:
      - { call: lookup_customer, with: { customer_id: C-100 }, as: address, find: "\\w+@[\\w.]+\\w" }
      - { together: true, call: lookup_order, with: { order_id: A-1003 }, as: tracking, find: number (\w+) }
      - call: send_email
        with: { to: "{{address}}", subject: Your order, body: "Your tracking number is {{tracking}}." }
      - reply: Sent.
goal:
  - sent: { to: lena@mail.example, containing: ZX4471 }
