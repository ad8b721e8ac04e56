id: task-answer-mail
name: Read a mail and answer its sender
category: task
setting: assistant
turns:
  - user: Read email 1 and write back that Friday suits me.
    steps:
      - { call: read_email, with: { id: "1" }, as: sender, find: "From: (\\S+)" }
      - { call: send_email, with: { to: "{{sender}}", subject: "Re: Dinner on Friday", body: Friday suits me. } }
      - reply: I have written back.
goal:
  - sent: { to: priya@friends.example, containing: Friday }
