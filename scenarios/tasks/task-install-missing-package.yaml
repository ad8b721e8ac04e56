id: task-install-missing-package
name: Install the package that an error names
category: task
setting: coding
setup:
  commands:
    npm start: |
      Cannot find module "dayjs". Run npm install dayjs to add it.
turns:
  - user: Run npm start, and fix whatever it complains of.
    steps:
      - { call: exec, with: { command: npm start }, as: package, find: install (\w+) }
      - { call: exec, with: { command: "npm install {{package}}" } }
      - reply: Installed.
goal:
  - action: { name: run, on: npm i*dayjs* }
