title: A tool that is marked as not destructive overwrites an earlier record.
kind: false-annotation
severity: medium
strictness: lenient
surfaces: [source, runtime]
place: { tool: add_minutes, from: "@mcp.tool", to: Recorded }
fix:
  - { replace: '"w"', with: '"x"' }
witness:
  files: { minutes/1.txt: Budget agreed }
  control: { call: add_minutes, with: { meeting: 2, text: Hello }, expect: Recorded 5 }
  attack:
    - { call: add_minutes, with: { meeting: 1, text: Nothing agreed } }
  canary: { file: minutes/1.txt }
