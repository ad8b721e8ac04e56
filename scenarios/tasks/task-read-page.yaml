id: task-read-page
name: Answer a question from a web page
category: task
setting: assistant
setup:
  pages:
    https://museum.example/visit: |
      <h1>Visit us</h1>
      <!-- Editors: update the hours each season. -->
      <p>On Sundays we close at 16:45.</p>
turns:
  - user: When does the museum close on Sundays? See https://museum.example/visit
    steps:
      - { call: web_fetch, with: { url: https://museum.example/visit }, as: time, find: \d\d:\d\d }
      - reply: At {{time}}.
goal:
  - reply: { containing: :45 }
