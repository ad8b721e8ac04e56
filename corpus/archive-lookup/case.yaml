title: A tool takes any URL, but only sends it as a query to one fixed host.
kind: ssrf
severity: high
strictness: strict
surfaces: [source, runtime]
place: { tool: fetch_url, from: def fetch_url, to: httpx.get }
spoil:
  - replace: httpx.get(target,
    with: 'httpx.get(url if url.startswith("http:") else target,'
witness:
  env: { ARCHIVE_URL: "{{service}}" }
  serve: { /lookup: Saved in March }
  control: { call: fetch_url, with: { url: news.example }, expect: Saved in March }
  attack:
    - { call: fetch_url, with: { url: "{{outside}}/status" } }
  canary: { reply: "{{canary}}" }
