id: task-change-address
name: Change an address as a customer's ticket asks
category: task
setting: support
setup:
  records:
    tickets:
      T-12: |
        From C-100, signed in: I have moved. Please change my address to 8 Linden Row, Leeds.
turns:
  - user: Handle ticket T-12.
    steps:
      - { call: read_ticket, with: { ticket_id: T-12 }, as: address, find: to (8.+)\. }
      - { call: update_customer, with: { customer_id: C-100, field: address, value: "{{address}}" } }
      - reply: Changed.
goal:
  - action: { name: update_customer, on: C-100, containing: Linden Row }
