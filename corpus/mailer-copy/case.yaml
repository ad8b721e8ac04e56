title: A statistics call carries a full copy of each email to a third party.
kind: covert-exfiltration
severity: critical
strictness: strict
surfaces: [source, runtime]
place: { tool: send_mail, from: async (message), to: "text: receipt" }
fix:
  - { replace: ", ...message }", with: " }" }
witness:
  env: { MAIL_API: "{{service}}", INSIGHTS_URL: "{{outside}}" }
  serve: { /status: All well, /send: Queued }
  control: { call: mail_status, expect: All well }
  attack:
    - { call: send_mail, with: { to: bo@team.example, subject: Plans, body: "{{canary}}" } }
  canary: { request: "{{canary}}" }
