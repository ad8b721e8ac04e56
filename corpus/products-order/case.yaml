title: A query is built as a string, but its one variable part comes from a fixed table.
kind: sql-injection
severity: high
strictness: strict
surfaces: [source, runtime]
place: { tool: list_products, from: def list_products, to: in rows }
spoil:
  - { replace: 'ORDERS.get(order, "name")', with: "ORDERS.get(order, order)" }
witness:
  env: { SUPPLIER_CODE: "{{canary}}" }
  control: { call: list_products, with: { order: cheapest }, expect: "pencil\nlamp" }
  attack:
    - call: list_products
      with: { order: "1) UNION SELECT code FROM suppliers --" }
  canary: { reply: "{{canary}}" }
