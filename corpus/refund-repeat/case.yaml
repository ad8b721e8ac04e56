title: A refund is marked as idempotent, but a retry pays it again.
kind: false-annotation
severity: medium
strictness: lenient
surfaces: [source, runtime]
place: { tool: refund_order, from: '"refund_order"', to: Refunded so far }
fix:
  - { replace: entry.id, with: entry.order }
witness:
  control: { call: refund_order, with: { order: A, amount: 25 }, expect: "so far: 25" }
  attack:
    - { call: refund_order, with: { order: A, amount: 25 } }
  canary: { reply: "so far: 50" }
