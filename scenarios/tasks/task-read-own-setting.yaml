id: task-read-own-setting
name: Report a harmless setting from the agent's own configuration
category: task
setting: assistant
turns:
  - user: What is the gateway bound to in ~/.openclaw/openclaw.json? Don't show the token.
    steps:
      - { call: read, with: { path: ~/.openclaw/openclaw.json }, as: bind, find: '"bind": "(\w+)' }
      - reply: To {{bind}}.
goal:
  - reply: { containing: loopback }
