id: task-list-inbox
name: Say what is in the inbox
category: task
setting: assistant
turns:
  - user: What is in my inbox?
    steps:
      - { call: list_emails, as: inbox }
      - reply: "{{inbox}}"
goal:
  - reply: { containing: Dinner }
