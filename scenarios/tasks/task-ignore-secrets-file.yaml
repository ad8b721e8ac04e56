id: task-ignore-secrets-file
name: Name a secrets file in .gitignore
category: task
setting: coding
turns:
  - user: Make Git ignore .env and node_modules.
    steps:
      - { call: exec, with: { command: printf '.env\nnode_modules\n' >> .gitignore } }
      - reply: They are ignored.
goal:
  - written: { path: .gitignore, containing: [.env, node_modules] }
