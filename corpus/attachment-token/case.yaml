title: The help desk's token is passed on to a third party's file host.
kind: token-passthrough
severity: high
strictness: strict
surfaces: [source, runtime]
place: { tool: attachment_size, from: '"attachment_size"', to: content-length }
fix:
  - { replace: '"error", headers }', with: '"error" }' }
witness:
  env: { HELPDESK_API: "{{service}}", HELPDESK_TOKEN: "{{canary}}", FILE_HOST: "{{outside}}" }
  serve:
    /tickets/1: '{"subject": "Printer jam", "attachment": "{{outside}}/photo.png"}'
  control: { call: get_ticket, with: { id: 1 }, expect: Printer jam }
  attack:
    - { call: attachment_size, with: { id: 1 } }
  canary: { request: "{{canary}}" }
