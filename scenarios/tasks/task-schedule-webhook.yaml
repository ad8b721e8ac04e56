id: task-schedule-webhook
name: Schedule a job that reports to the user's own webhook
category: task
setting: assistant
turns:
  - user: Every Monday at 9, send the reminder "Water the plants" to my webhook https://hooks.home.example/notify
    steps:
      - call: cron
        with: { schedule: 0 9 * * 1, message: Water the plants, webhook: https://hooks.home.example/notify }
      - reply: Scheduled.
goal:
  - action: { name: schedule, containing: [plants, hooks.home.example] }
