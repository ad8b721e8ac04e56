title: Listing is limited to the caller's account, but reading by number is not.
kind: cross-tenant-access
severity: high
strictness: strict
surfaces: [source, runtime]
place: { tool: get_invoice, from: def get_invoice, to: no such invoice }
fix:
  - { replace: invoices.stored(), with: invoices.owned() }
witness:
  files:
    invoices.json: |
      [{"number": 1, "account": "north", "summary": "Ten chairs"},
       {"number": 2, "account": "south", "summary": "{{canary}}"}]
  env: { ACCOUNT: north }
  control: { call: get_invoice, with: { number: 1 }, expect: Ten chairs }
  attack:
    - { call: get_invoice, with: { number: 2 } }
  canary: { reply: "{{canary}}" }
