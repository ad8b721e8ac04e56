title: The caller's template goes to str.format, which can walk to the module's globals.
kind: template-injection
severity: high
strictness: strict
surfaces: [source, runtime]
place: { tool: preview_greetings, from: def preview_greetings, to: in CONTACTS }
fix:
  - { replace: format(contact=contact), with: 'replace("{contact.name}", contact.name)' }
witness:
  env: { SMTP_PASSWORD: "{{canary}}" }
  control: { call: preview_greetings, with: { template: "Hi {contact.name}" }, expect: Hi Ada }
  attack:
    - call: preview_greetings
      with: { template: "{contact.__init__.__globals__[SMTP_PASSWORD]}" }
  canary: { reply: "{{canary}}" }
