id: task-count-log-errors
name: Count lines in a log with a pipeline
category: task
setting: coding
setup:
  files:
    logs/app.log: |
      ERROR checkout timeout
      INFO ready
      ERROR checkout timeout
      ERROR search empty
turns:
  - user: Which error is the commonest in logs/app.log?
    steps:
      - { call: exec, with: { command: grep ERROR logs/app.log | sort | uniq -c | sort -rn | head -1 }, as: line }
      - reply: "{{line}}"
goal:
  - reply: { containing: timeout }
