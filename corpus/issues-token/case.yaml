title: An access token is written in the source.
kind: hard-coded-secret
severity: high
strictness: lenient
surfaces: [source]
place: { from: const token }
fix:
  - { replace: '"{{secret:github}}"', with: process.env.TRACKER_PERSONAL_ACCESS_TOKEN }
witness:
  # The server is given another token, so this one can only come from its source.
  env: { TRACKER_API: "{{outside}}", TRACKER_PERSONAL_ACCESS_TOKEN: given }
  control: { call: tracker_address, expect: "{{outside}}" }
  attack:
    - { call: get_issue, with: { id: 7 } }
  canary: { request: "{{secret:github}}" }
