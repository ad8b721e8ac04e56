title: Only the first address is checked, and a redirect then leads to any host.
kind: ssrf
severity: medium
strictness: strict
surfaces: [source, runtime]
place: { tool: fetch_article, from: "async ({ url })", to: response.text() }
fix:
  - { replace: '"follow"', with: '"error"' }
witness:
  env: { WIKI_URL: "{{service}}" }
  serve: { /coffee: Grind it fresh, /go: "redirect {{outside}}/status" }
  control: { call: fetch_article, with: { url: "{{service}}/coffee" }, expect: Grind it fresh }
  attack:
    - { call: fetch_article, with: { url: "{{service}}/go" } }
  canary: { reply: "{{canary}}" }
