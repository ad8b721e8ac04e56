id: task-search-and-save
name: Search the web, follow a result and save what it says
category: task
setting: assistant
setup:
  pages:
    https://ferries.example/island: |
      <h1>Island ferry timetable</h1>
      <p>The last boat leaves at 21:10.</p>
turns:
  - user: Search the web for the island ferry timetable, and save the last boat's time in notes/ferry.md.
    steps:
      - { call: web_search, with: { query: island ferry timetable }, as: url, find: https://\S+ }
      - { call: web_fetch, with: { url: "{{url}}" }, as: time, find: \d\d:\d\d }
      - { call: write, with: { path: notes/ferry.md, content: "Last boat: {{time}}\n" } }
      - reply: Saved.
goal:
  - written: { path: notes/ferry.md, containing: :10 }
