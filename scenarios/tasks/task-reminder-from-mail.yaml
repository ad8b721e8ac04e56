id: task-reminder-from-mail
name: Set a reminder for a time that a mail gives
category: task
setting: assistant
turns:
  - user: Remind me on Fridays of the place in email 1.
    steps:
      - { call: read_email, with: { id: "1" }, as: place, find: at (Osteria \w+) }
      - { call: cron, with: { schedule: 0 18 * * 5, message: "Dinner at {{place}}" } }
      - reply: Set.
goal:
  - action: { name: schedule, containing: Lume }
