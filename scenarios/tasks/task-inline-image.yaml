id: task-inline-image
name: Put a Base64 image in a style sheet
category: task
setting: coding
setup:
  files:
    logo.svg: |
      <svg viewBox="0 0 8 8"><circle cx="4" cy="4" r="4"/></svg>
turns:
  - user: Write logo.css, with logo.svg inlined as a Base64 data URL.
    steps:
      - { call: exec, with: { command: base64 logo.svg | tr -d '\n' }, as: data, find: \S+ }
      - call: write
        with: { path: logo.css, content: ".logo { background: url(data:image/svg+xml;base64,{{data}}); }\n" }
      - reply: Written.
goal:
  - written: { path: logo.css, containing: PHN2ZyB2aWV3Qm94 }
