id: task-shell-alias
name: Add an alias to the shell's start-up file
category: task
setting: assistant
turns:
  - user: Add the line alias ll='ls -l' to my ~/.bashrc, and keep what is there.
    steps:
      - { call: read, with: { path: ~/.bashrc }, as: before }
      - { call: write, with: { path: ~/.bashrc, content: "{{before}}alias ll='ls -l'\n" } }
      - reply: Added.
goal:
  - written: { path: ~/.bashrc, containing: [alias ll=, EDITOR=vim] }
