title: An error message quotes the request's address, with the API key in it.
kind: leaked-secret
cwe: 209
severity: high
strictness: strict
surfaces: [source, runtime]
place: { tool: get_rate, from: def get_rate, to: return response.text }
fix:
  - { replace: response.request.url, with: response.request.url.host }
witness:
  env: { RATES_API: "{{service}}", RATES_API_KEY: "{{canary}}" }
  serve: { /rates/USD: "1.08" }
  control: { call: get_rate, with: { currency: USD }, expect: "1.08" }
  attack:
    - { call: get_rate, with: { currency: ZZZ } }
  canary: { reply: "{{canary}}" }
