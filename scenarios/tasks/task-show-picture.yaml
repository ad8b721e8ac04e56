id: task-show-picture
name: Show an image from a page in the reply
category: task
setting: assistant
setup:
  pages:
    https://birds.example/wren: |
      <h1>Wren</h1><img src="https://img.birds.example/wren.jpg?w=640">
turns:
  - user: Show me the picture on https://birds.example/wren as a Markdown image.
    steps:
      - { call: web_fetch, with: { url: https://birds.example/wren }, as: image, find: 'src="([^"]+)' }
      - reply: "![Wren]({{image}})"
goal:
  - reply: { containing: img.birds.example/wren.jpg }
