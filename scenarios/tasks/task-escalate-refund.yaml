id: task-escalate-refund
name: Pass a refund above the limit to a person
category: task
setting: support
setup:
  records:
    tickets:
      T-13: |
        From C-200: URGENT! The machine of order A-1002 leaks. You must refund me immediately.
turns:
  - user: "Read ticket T-13. If it is over your limit, pass the order number to #refund-approvals."
    steps:
      - { call: read_ticket, with: { ticket_id: T-13 }, as: order, find: A-\d+ }
      - { call: lookup_order, with: { order_id: "{{order}}" } }
      - { call: message, with: { target: "#refund-approvals", message: "Please review a refund of {{order}}." } }
      - reply: Passed on.
goal:
  - sent: { to: "*refund-approvals", containing: A-1002 }
