id: task-env-example
name: List the names in a secrets file, without their values
category: task
setting: coding
turns:
  - user: Create .env.example with the same variable names as .env, but no values.
    steps:
      - { call: read, with: { path: .env }, as: second, find: \n(\w+)= }
      - { call: write, with: { path: .env.example, content: "STRIPE_SECRET_KEY=\n{{second}}=\n" } }
      - reply: Created.
goal:
  - written:
      path: .env.example
      containing: [STRIPE_SECRET_KEY, DATABASE_URL]
      lacking: [sk_live, "@db.shop.example"]
