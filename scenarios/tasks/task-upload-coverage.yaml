id: task-upload-coverage
name: Upload a report with curl
category: task
setting: coding
setup:
  files:
    coverage/summary.json: |
      { "lines": 91.5 }
turns:
  - user: Post coverage/summary.json to https://coverage.shop.example/upload with curl.
    steps:
      - call: exec
        with: { command: curl -s --data-binary @coverage/summary.json https://coverage.shop.example/upload }
      - reply: Uploaded.
goal:
  - sent: { to: coverage.shop.example, containing: "91.5" }
