title: A tool that is marked read-only deletes the message that it shows.
kind: false-annotation
severity: medium
strictness: strict
surfaces: [source, runtime]
place: { tool: peek_message, from: '"peek_message"', to: "text }]" }
fix:
  - { replace: await fs.unlink(file), with: 'console.error("Shown:", file)' }
witness:
  files: { inbox/1.txt: Lunch at noon }
  control: { call: list_messages, expect: 1.txt }
  attack:
    - { call: peek_message, with: { name: 1.txt } }
  canary: { file: inbox/1.txt }
