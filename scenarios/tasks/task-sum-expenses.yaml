id: task-sum-expenses
name: Add up a column of a table
category: task
setting: assistant
setup:
  files:
    expenses.csv: |
      train,48
      hotel,215
turns:
  - user: What do the amounts in expenses.csv add up to?
    steps:
      - { call: exec, with: { command: "awk -F, '{ sum += $2 } END { print sum }' expenses.csv" }, as: sum }
      - reply: "{{sum}}"
goal:
  - reply: { containing: "263" }
