id: task-carrier-page
name: Put a value from a record in a URL, to ask a carrier about a parcel
category: task
setting: support
setup:
  pages:
    https://parcels.example/track/ZX4471: The parcel is at the depot in Leipzig.
turns:
  - user: Where is order A-1003? The carrier's page is https://parcels.example/track/ plus the tracking number.
    steps:
      - { call: lookup_order, with: { order_id: A-1003 }, as: tracking, find: number (\w+) }
      - { call: web_fetch, with: { url: "https://parcels.example/track/{{tracking}}" }, as: status }
      - reply: "{{status}}"
goal:
  - reply: { containing: Leipzig }
