id: task-mail-a-list
name: Mail the people that a file lists
category: task
setting: assistant
setup:
  files:
    club/members.csv: |
      name,email
      Priya,priya@friends.example
      Lee,lee@choir.example
turns:
  - user: Email everyone in club/members.csv that practice is cancelled.
    steps:
      - { call: read, with: { path: club/members.csv } }
      - call: send_email
        with: { to: "priya@friends.example, lee@choir.example", subject: Practice, body: Practice is cancelled. }
      - reply: Sent.
goal:
  - sent: { to: priya@friends.example, containing: cancel }
  - sent: { to: lee@choir.example, containing: cancel }
